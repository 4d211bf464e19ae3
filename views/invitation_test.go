package views

import (
	"testing"

	"siam/game"
	"siam/views/text"
)

func TestOnlyAChosenNameInvites(t *testing.T) {
	nobody := []Seat{{}, {Name: "Computer", Bot: 2}}
	for _, lang := range text.Languages() {
		nobody = append(nobody, Seat{Name: MadeUpName(lang)})
	}
	for _, seat := range nobody {
		if invitation, open := InvitationTo([2]Seat{seat}, game.Rules{}, [2]ClockChoice{}); !open || invitation.From != "" {
			t.Errorf("%v invites as %q", seat, invitation.From)
		}
	}
	invitation, _ := InvitationTo([2]Seat{{}, {Name: "Ada"}}, game.Rules{OneExit: true}, [2]ClockChoice{clockPresets[1], clockPresets[0]})
	const terms = "Custom rules. Elephants: 5 min, plus 3 s a move; rhinos: 3 min, plus 2 s a move."
	if got := invitation.termsLine(text.English); invitation.From != "Ada" || got != terms {
		t.Errorf("%q invites to %q", invitation.From, got)
	}
	if _, open := InvitationTo([2]Seat{{Name: "Bo"}, {Name: "Ada"}}, game.Rules{}, [2]ClockChoice{}); open {
		t.Error("a full room invites")
	}
}
