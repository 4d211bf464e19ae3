package table

import (
	"testing"

	"siam/hub/internal/refusal"
)

// whenFull carries out an action as a room with a full journal decides it.
func (s *story) whenFull(call Call, action Action) error {
	full := s.Table
	full.V, call.Now = maxVersion, s.now
	events, err := full.Decide(action, call)
	s.follow(events)
	return err
}

func TestAFullRoomResumesItsGameAndAgreesADraw(t *testing.T) {
	s, byAda, byBo := seated(t, Setup{}), Call{Guest: ada}, Call{Guest: bo}
	s.play("@a1N")
	s.do(ada, Propose{Pause})
	s.do(bo, Accept{Pause})

	s.is(s.whenFull(byAda, Propose{Resume}), nil)
	for _, loop := range []Action{Decline{Resume}, Propose{Draw}, Propose{Takeback}} {
		s.is(s.whenFull(byAda, loop), error(errFull))
	}
	s.is(s.whenFull(byBo, Accept{Resume}), nil)
	s.is(s.Game.Paused, false)

	s.is(s.whenFull(byAda, Propose{Draw}), nil)
	s.is(s.whenFull(byAda, Decline{Draw}), error(errFull))
	s.is(s.whenFull(byBo, Decline{Draw}), nil)
	s.is(s.whenFull(byBo, Propose{Draw}), nil)
	s.is(s.whenFull(byAda, Accept{Draw}), nil)
	s.is(s.Game.Result.Reason, ByAgreement)
}

func TestAFullRoomObeysItsParty(t *testing.T) {
	s := seated(t, Setup{Party: "party", FirstMoveMs: 45_000})
	s.is(s.whenFull(Call{}, Reseat{From: ada, To: cy}), nil)
	s.is(s.whenFull(Call{Guest: cy}, Rename{Name: "Cy"}), nil)
	s.is(s.whenFull(Call{}, Mute{cy, true}), nil)
	s.is(s.whenFull(Call{}, Rest{true}), nil)
	s.is(s.Awake(), false)
}

func TestSpectatorsLeaveThePlayersAReserve(t *testing.T) {
	s := open(t, Setup{})
	s.is(s.CheckSpectator(Say{}), nil)
	s.V = maxVersion - playersReserve
	s.is(refusal.Of(s.CheckSpectator(Say{})).Code, refusal.NotAllowed)
	s.is(s.CheckSpectator(Sit{}), nil)
}
