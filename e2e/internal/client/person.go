package client

import (
	"errors"
	"net/http"
)

// Link is a code that joins two guests into one person.
type Link struct {
	Code, URL string
	ExpiresMs int
}

// Person is a guest's browsers, its own first, and the joins that it may undo.
type Person struct {
	Browsers []struct{ ID, Name string }
	Joins    []struct{ ID string }
	Recovery int64
}

// NewLink makes a code that is good once.
func (g Guest) NewLink() (link Link, err error) {
	err = g.Call(http.MethodPost, "/api/guests/links", Object{}, &link)
	return link, err
}

// NewRecovery makes a recovery code.
func (g Guest) NewRecovery() (link Link, err error) {
	err = g.Call(http.MethodPost, "/api/guests/recovery", Object{}, &link)
	return link, err
}

// UseLink joins the guest to the maker of a code.
func (g Guest) UseLink(link Link) error {
	return g.Call(http.MethodPost, "/api/guests/links/"+link.Code, Object{}, nil)
}

// Add joins another guest to this one.
func (g Guest) Add(other Guest) error {
	link, err := g.NewLink()
	if err != nil {
		return err
	}
	return other.UseLink(link)
}

// Person lists the guest's browsers.
func (g Guest) Person() (p Person, err error) {
	err = g.Call(http.MethodGet, "/api/guests/browsers", nil, &p)
	return p, err
}

// CutOff revokes the token of another guest of the same person.
func (g Guest) CutOff(other Guest) error {
	p, err := other.Person()
	if err != nil {
		return err
	}
	return g.Call(http.MethodPost, "/api/guests/browsers/"+p.Browsers[0].ID+"/cut", Object{}, nil)
}

// UndoJoin undoes the oldest join that the guest may undo.
func (g Guest) UndoJoin() error {
	var p Person
	if err := g.Call(http.MethodGet, "/api/guests/joins", nil, &p); err != nil {
		return err
	}
	if len(p.Joins) == 0 {
		return errors.New("the guest has no join to undo")
	}
	return g.Call(http.MethodPost, "/api/guests/joins/"+p.Joins[0].ID+"/undo", Object{}, nil)
}
