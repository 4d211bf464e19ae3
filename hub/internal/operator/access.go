// Package operator holds what belongs to whoever runs the server: their access to
// the operator's page, and the reports and bars on listed rooms. All of it is in the
// journal, so a command and every node see the same.
package operator

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/store"
)

const (
	linkLife = 10 * time.Minute
	// SessionLife is how long a browser stays signed in.
	SessionLife = 8 * time.Hour
)

// The refusals of access.
var (
	ErrNoLink    = refusal.NotAllowed.Saying("operator.noLink")
	ErrNoSession = refusal.NotAllowed.Saying("operator.noSession")
)

// Access is the links to the operator's page, and the sessions that they led to.
// Each is a secret of 128 bits, stored as a digest.
type Access struct{ items store.Items }

// AccessTo returns the access that a journal holds.
func AccessTo(journal *store.Journal) Access { return Access{journal.Items("operator")} }

func link(code string) string     { return "link " + guest.Digest(code) }
func session(token string) string { return "session " + guest.Digest(token) }

// NewLink returns the code of a link that is good once.
func (a Access) NewLink(ctx context.Context) (string, error) {
	code := rand.Text()
	return code, a.items.Put(ctx, store.Item{Name: link(code)}, time.Now().Add(linkLife))
}

// CheckLink returns ErrNoLink unless a code is good. It uses nothing up.
func (a Access) CheckLink(ctx context.Context, code string) error {
	_, err := a.items.Get(ctx, link(code))
	return missingIs(ErrNoLink, err)
}

// SignIn uses up a link, and returns the token of a new session.
func (a Access) SignIn(ctx context.Context, code string) (string, error) {
	// A wrong code costs a read, and never holds up a move's write.
	if err := a.CheckLink(ctx, code); err != nil {
		return "", err
	}
	if _, err := a.items.Take(ctx, link(code)); err != nil {
		return "", missingIs(ErrNoLink, err)
	}
	token := rand.Text()
	return token, a.items.Put(ctx, store.Item{Name: session(token)}, time.Now().Add(SessionLife))
}

// Check returns ErrNoSession unless a token is signed in.
func (a Access) Check(ctx context.Context, token string) error {
	_, err := a.items.Get(ctx, session(token))
	return missingIs(ErrNoSession, err)
}

// SignOut ends one session.
func (a Access) SignOut(ctx context.Context, token string) error {
	return a.items.Delete(ctx, session(token))
}

// Revoke cancels every link and ends every session.
func (a Access) Revoke(ctx context.Context) error { return a.items.Clear(ctx) }

func missingIs(refused, err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return refused
	}
	return err
}
