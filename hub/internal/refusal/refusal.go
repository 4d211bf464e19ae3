// Package refusal is how the server says no: a code for programs, and a
// sentence from the catalogue for people, in their language.
package refusal

import (
	"errors"
	"net/http"

	"siam/game"
	"siam/views/text"
)

// Code is a refusal's kind, as the protocol names it.
type Code string

// The codes of the protocol.
const (
	BadMessage    Code = "bad_message"
	NoToken       Code = "no_token"
	SeatTaken     Code = "seat_taken"
	AlreadySeated Code = "already_seated"
	NotSeated     Code = "not_seated"
	NotPlaying    Code = "not_playing"
	Stale         Code = "stale"
	NotYourTurn   Code = "not_your_turn"
	IllegalMove   Code = "illegal_move"
	NotAllowed    Code = "not_allowed"
	RateLimited   Code = "rate_limited"
	Unavailable   Code = "unavailable"
	BadToken      Code = "bad_token"
	BadOrigin     Code = "bad_origin"
	BadMethod     Code = "bad_method"
	NotFound      Code = "not_found"
	TooLarge      Code = "too_large"
)

// Status is the HTTP status that goes with the code.
func (c Code) Status() int {
	switch c {
	case BadMessage, IllegalMove:
		return http.StatusBadRequest
	case NoToken, BadToken:
		return http.StatusUnauthorized
	case BadOrigin, NotAllowed, NotSeated:
		return http.StatusForbidden
	case NotFound:
		return http.StatusNotFound
	case BadMethod:
		return http.StatusMethodNotAllowed
	case TooLarge:
		return http.StatusRequestEntityTooLarge
	case RateLimited:
		return http.StatusTooManyRequests
	case Unavailable:
		return http.StatusServiceUnavailable
	default:
		return http.StatusConflict
	}
}

// Refusal is an error that a player may be shown.
type Refusal struct {
	Code  Code
	key   string
	pairs []any
	cause error
}

// New refuses with the catalogue's sentence "refusal."+key, filled in from
// pairs of a name and a value.
func (c Code) New(key string, pairs ...any) *Refusal {
	return c.Saying("refusal."+key, pairs...)
}

// Saying refuses with a sentence from any area of the catalogue.
func (c Code) Saying(key string, pairs ...any) *Refusal {
	return &Refusal{Code: c, key: key, pairs: pairs}
}

// Because refuses in the words of a fault that the rules found.
func (c Code) Because(fault error) *Refusal { return &Refusal{Code: c, cause: fault} }

// Of returns the refusal in err. Any other error is the server's own trouble,
// whose details are for the log alone.
func Of(err error) *Refusal {
	if r, ok := errors.AsType[*Refusal](err); ok {
		return r
	}
	if _, ok := errors.AsType[*game.Fault](err); ok {
		return BadMessage.Because(err)
	}
	return Unavailable.New("unavailable")
}

// In returns the sentence in a language.
func (r *Refusal) In(lang text.Lang) string {
	if r.cause == nil {
		return lang.T(r.key, r.pairs...)
	}
	if fault, ok := errors.AsType[*game.Fault](r.cause); ok {
		return fault.Tell(lang.Format)
	}
	return r.cause.Error()
}

func (r *Refusal) Error() string { return r.In(text.English) }

func (r *Refusal) Unwrap() error { return r.cause }
