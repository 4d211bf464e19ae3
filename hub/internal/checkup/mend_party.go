package checkup

import (
	"encoding/json"
	"slices"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/store"
)

// mendParty passes over the lost events if the rest still hold together. Members
// and matches are known by their order, so after the loss of one they do not,
// and the party goes back to the moment before.
func mendParty(id string, stored [][]byte, summary store.Summary) mending[lobby.Event] {
	var events []lobby.Event
	l, beforeLoss := lobby.New(id), -1
	for _, data := range stored {
		e, err := lobby.Codec.Decode(data)
		misfit := err == nil && !survives(func() { l.Apply(e) })
		if (err != nil || misfit) && beforeLoss < 0 {
			beforeLoss = len(events)
		}
		if misfit || beforeLoss == 0 {
			return mending[lobby.Event]{events: events[:beforeLoss]}
		}
		if err == nil {
			events = append(events, e)
		}
	}
	if beforeLoss >= 0 && !holdsTogether(l, summary) {
		events = events[:beforeLoss]
	}
	return mending[lobby.Event]{events: events}
}

func holdsTogether(l *lobby.Lobby, summary store.Summary) bool {
	var card lobby.Card
	if json.Unmarshal(summary.Head, &card) == nil && card.Members != l.Summary(nil).Head.(lobby.Card).Members {
		return false
	}
	return !slices.ContainsFunc(l.Live, func(m *lobby.Match) bool {
		return l.Member(m.Players[0]).Match != m || l.Member(m.Players[1]).Match != m
	})
}
