package site

import (
	"siam/hub/internal/people"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/request"
)

// ErrNoCookies refuses a form from a browser that keeps no cookie.
var ErrNoCookies = refusal.NoToken.Saying("person.errNoCookies")

// VisitorOf returns the browser that sent a request.
func VisitorOf(r *request.Request) people.Visitor {
	return people.Visitor{ID: r.Guest, Agent: people.AgentOf(r.UserAgent())}
}
