package person

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

func TestPlayAFriendSaysWhatToAllowWhenCookiesAreBlocked(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	var blocked, opened atomic.Bool
	blocked.Store(true)
	// Dropping every Set-Cookie is all that a browser's block amounts to.
	blocker := httputil.NewSingleHostReverseProxy(client.Must(url.Parse(s.URL))(t))
	blocker.ModifyResponse = func(r *http.Response) error {
		if blocked.Load() {
			r.Header.Del("Set-Cookie")
		}
		if strings.HasPrefix(r.Header.Get("Location"), "/r/") {
			opened.Store(true)
		}
		return nil
	}
	front := httptest.NewServer(blocker)
	t.Cleanup(front.Close)

	ada := regular(t, "Ada", phone)
	ada.Tolerate("401")
	ada.Go(front.URL + "/")
	ada.Tap(playFriend)
	ada.SeeText("h1", "Allow cookies to play")
	accessible(t, ada, "cookies")
	if opened.Load() {
		t.Error("a room was opened, with a seat that nobody holds")
	}

	// The page is from before cookies were allowed, so its form has none either.
	ada.Go(front.URL + "/")
	blocked.Store(false)
	ada.Tap(playFriend)
	ada.SeeText("#seat-e", "You")
}
