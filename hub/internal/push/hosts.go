package push

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode"
)

// DefaultHosts are the push services of Google, Mozilla, Apple and Microsoft.
var DefaultHosts = []string{"fcm.googleapis.com", "*.push.services.mozilla.com", "*.push.apple.com", "*.notify.windows.com"}

// Hosts are the push services to which the server may post.
type Hosts []service

// service is one entry of Hosts.
type service struct {
	scheme string
	host   string // with any port; one that starts with a dot stands for the names under it
}

var hostForm = regexp.MustCompile(`^(?:(https?)://)?((?:\*\.)?[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]{1,5})?)/?$`)

// ReadHosts reads entries such as "push.example.org", "*.example.org" or
// "push.example.org:8443". They mean https, unless they start with "http://".
func ReadHosts(entries []string) (Hosts, error) {
	var hosts Hosts
	for _, entry := range entries {
		parts := hostForm.FindStringSubmatch(strings.ToLower(entry))
		if parts == nil {
			return nil, fmt.Errorf("the push host %q is not of the form push.example.org or *.example.org", entry)
		}
		s := service{scheme: "https", host: strings.TrimPrefix(parts[2], "*")}
		if parts[1] == "http" {
			s.scheme = "http"
		}
		hosts = append(hosts, s.withoutUsualPort())
	}
	return hosts, nil
}

func (s service) withoutUsualPort() service {
	s.host = strings.TrimSuffix(s.host, map[string]string{"https": ":443", "http": ":80"}[s.scheme])
	return s
}

var plainHost = regexp.MustCompile(`^[A-Za-z0-9.:-]+$`)

// serviceOf returns the entry that allows an endpoint.
func (h Hosts) serviceOf(endpoint string) (service, bool) {
	address, err := url.Parse(endpoint)
	// Only plain names are compared, so that no other spelling can pass for a listed one.
	// Parse lets a NUL through after a #, and PostgreSQL cannot store one.
	if err != nil || address.User != nil || !plainHost.MatchString(address.Host) || strings.ContainsFunc(endpoint, unicode.IsControl) {
		return service{}, false
	}
	asked := service{address.Scheme, strings.ToLower(address.Host)}.withoutUsualPort()
	for _, s := range h {
		under := strings.HasPrefix(s.host, ".") && strings.HasSuffix(asked.host, s.host)
		if s.scheme == asked.scheme && (under || s.host == asked.host) {
			return s, true
		}
	}
	return service{}, false
}
