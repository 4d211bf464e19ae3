package link

import "testing"

func TestEveryAddressHonoursTheBase(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Base("").Path(), "/"},
		{Base("/siam").Path(), "/siam/"},
		{Base("/siam").Path("r", "abc"), "/siam/r/abc"},
		{Base("").Path("r", "a/b?c"), "/r/a%2Fb%3Fc"},
		{Base("/siam").Asset("css/base.css"), "/siam/s/" + Assets().Hash() + "/css/base.css"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
