package request

import (
	"math"
	"strconv"

	"siam/hub/internal/refusal"
)

// AnyNumber is the limit of a parameter that has none of its own.
const AnyNumber = math.MaxInt32

// QueryNumber returns a parameter of the URL that is a whole number up to a limit, or 0 if it is absent or empty.
func (r *Request) QueryNumber(name string, most int) (int, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return 0, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > most {
		return 0, refusal.BadMessage.New("range", "field", name, "min", 0, "max", most)
	}
	return n, nil
}
