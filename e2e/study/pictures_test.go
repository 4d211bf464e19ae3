package study_test

import (
	"encoding/json"
	"fmt"
	"html"
	"image/png"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

// openGraph reads a field of a page's preview, as a chat app does.
func openGraph(t *testing.T, page, field string) string {
	t.Helper()
	found := regexp.MustCompile(`property="og:` + field + `" content="([^"]*)"`).FindStringSubmatch(page)
	if found == nil {
		t.Fatalf("the page has no og:%s", field)
	}
	return strings.NewReplacer("\u2068", "", "\u2069", "").Replace(html.UnescapeString(found[1]))
}

func sizeOf(t *testing.T, file string) string {
	t.Helper()
	size := client.Must(png.Decode(strings.NewReader(file)))(t).Bounds().Size()
	return fmt.Sprint(size.X, "x", size.Y)
}

func TestASharedLinkPreviewsItsPlayersAndItsBoard(t *testing.T) {
	s, table, replay := played(t)
	var pictures []string
	for _, link := range []string{s.URL + "/r/" + table.ID, replay, replay + "?ply=4"} {
		page := get(t, link).text
		expectIn(t, "the title of "+link, openGraph(t, page, "title"), "Ada")
		expectIn(t, "the title of "+link, openGraph(t, page, "title"), "Bo")
		// A server on loopback shares its address on the LAN if it has one.
		_, path, _ := strings.Cut(openGraph(t, page, "image"), "/r/")
		picture := get(t, s.URL+"/r/"+path)
		expect(t, "the picture's size", sizeOf(t, picture.text), "1200x630")
		expect(t, "the cookie on a picture that caches may share", picture.Header.Get("Set-Cookie"), "")
		pictures = append(pictures, picture.text)
	}
	expect(t, "whether the room and its replay's end look alike", pictures[0] == pictures[1], true)
	expect(t, "whether another move looks alike", pictures[1] == pictures[2], false)
	expect(t, "the status for no room", get(t, s.URL+"/r/aaaaaaaaaa/preview.png").StatusCode, http.StatusNotFound)
	expect(t, "the status for no game", get(t, s.URL+"/r/"+table.ID+"/preview.png?game=2").StatusCode, http.StatusNotFound)
}

func TestTheManifestAndItsIconsHonourTheBasePath(t *testing.T) {
	s := server.Start(t, "-base-path", "/siam")
	origin := "http://" + s.Addr
	var manifest struct {
		Name, Display string
		StartURL      string `json:"start_url"`
		Icons         []struct{ Src, Sizes, Purpose string }
	}
	client.Check(t, json.Unmarshal([]byte(get(t, origin+"/siam/manifest.webmanifest").text), &manifest))
	expect(t, "the app", manifest.Name+" "+manifest.Display+" "+manifest.StartURL, "Siam standalone /siam/")
	var icons []string
	for _, icon := range manifest.Icons {
		expectIn(t, "an icon's address", icon.Src, "/siam/")
		expect(t, "the size of "+icon.Src, sizeOf(t, get(t, origin+icon.Src).text), icon.Sizes)
		icons = append(icons, icon.Sizes+" "+icon.Purpose)
	}
	expect(t, "the icons", strings.Join(icons, ", "), "192x192 any, 512x512 any, 512x512 maskable")
	expect(t, "the size of the touch icon", sizeOf(t, get(t, origin+"/siam/apple-touch-icon.png").text), "180x180")
	expect(t, "the size of the favicon", sizeOf(t, get(t, origin+"/siam/favicon.ico").text[22:]), "48x48")
	expect(t, "robots.txt", get(t, origin+"/siam/robots.txt").text, "User-agent: *\nDisallow: /siam/api/\nDisallow: /siam/ws/\n")
}
