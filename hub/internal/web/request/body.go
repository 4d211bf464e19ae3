package request

import (
	"io"
	"net/url"

	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

// MaxBody is the size of the largest request body.
const MaxBody = 256 << 10

// ErrLargeBody refuses a body of more than MaxBody.
var ErrLargeBody = refusal.TooLarge.New("largeBody", "max", MaxBody>>10)

// ReadBody returns the request's body, which Upload has received.
func (r *Request) ReadBody() ([]byte, error) { return io.ReadAll(r.Body) }

// ReadJSON reads a body that holds one JSON value into v.
func (r *Request) ReadJSON(v any) error {
	body, err := r.ReadBody()
	if err != nil {
		return err
	}
	return wire.Decode(body, v)
}

// ReadQuestion reads a body that holds a position and its rules.
func (r *Request) ReadQuestion() (wire.Question, error) {
	body, err := r.ReadBody()
	if err != nil {
		return wire.Question{}, err
	}
	return wire.ReadQuestion(body)
}

// ReadForm reads the fields that a page's form has posted, and keeps them in
// PostForm for a page that shows the form again.
func (r *Request) ReadForm() (url.Values, error) {
	body, err := r.ReadBody()
	if err != nil {
		return nil, err
	}
	fields, err := url.ParseQuery(string(body))
	if err != nil {
		return nil, refusal.BadMessage.Saying("home.badForm")
	}
	r.PostForm = fields
	return fields, nil
}
