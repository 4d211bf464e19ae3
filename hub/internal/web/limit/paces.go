package limit

import "golang.org/x/time/rate"

// Pace is a steady rate a second, and the burst that may come before it applies.
type Pace struct {
	perSecond rate.Limit
	burst     int
}

// The paces for one address leave room for a party of 150 behind it, all doing
// the same thing at the same moment.
var (
	Requests    = &Pace{300, 3000}
	Openings    = &Pace{2, 600} // new rooms, imports and parties
	Links       = &Pace{2, 600} // links between browsers that are made, opened, used or cut off
	Names       = &Pace{2, 600} // names that are kept for a person
	AddressChat = &Pace{75, 900}
	// A client with no WebSocket makes a request for each message, and a party sends five a second.
	Polls = &Pace{1500, 6000}
	// A round of 200 guests takes 200 commands.
	PartyCommands = &Pace{50, 1500}
	// A host's page asks at most three times a second, while guests arrive.
	Forecasts = &Pace{5, 200}
	// A crowd that watches one game asks about the same positions, which costs one search.
	Advice = &Pace{150, 1500}
	// An analysis board asks up to four times about a position.
	AnalysisBoards = &Pace{20, 600}
	// A browser renews its push subscription about once a day.
	Subscriptions = &Pace{1, 300}
	Reviews       = &Pace{1, 200}
	// Only pictures that have to be drawn count. Those that are kept cost next to nothing.
	Previews = &Pace{2, 150}
)

// The paces for one connection.
var (
	Messages = &Pace{30, 200}
	Chat     = &Pace{1, 10}
)
