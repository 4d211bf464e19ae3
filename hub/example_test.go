package hub_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"siam/hub"
)

// Serve Siam under /siam in another program's site, and make a room there.
func Example() {
	dir, err := os.MkdirTemp("", "siam")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	h, err := hub.New(hub.Config{DataDir: dir, BasePath: "/siam"})
	if err != nil {
		log.Fatal(err)
	}
	site := http.NewServeMux()
	site.Handle("/siam/", h)

	answer := httptest.NewRecorder()
	site.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/siam/api/rooms", nil))
	fmt.Println(answer.Result().Status)

	if err := h.Shutdown(context.Background()); err != nil {
		log.Fatal(err)
	}
	// Output: 201 Created
}
