package limit

import "golang.org/x/time/rate"

// flow is a steady rate a second, and the burst that may come before it applies.
type flow struct {
	perSecond rate.Limit
	burst     int
}

func (f flow) limiter() *rate.Limiter { return rate.NewLimiter(f.perSecond, f.burst) }

// Pace is how fast something may be done. docs/limits.md states them all.
type Pace struct {
	shared flow // for each of an address's two shared accounts, or for one connection
	own    flow // an established guest's reserve
}

// The paces for one address leave room for a party of 150 behind it, all doing
// the same thing at the same moment.
var (
	Requests    = &Pace{shared: flow{300, 3000}, own: flow{10, 200}}
	Openings    = &Pace{shared: flow{2, 600}, own: flow{1.0 / 120, 5}} // new rooms, imports and parties
	Links       = &Pace{shared: flow{2, 600}, own: flow{1.0 / 60, 10}} // links between browsers that are made, opened, used or cut off
	Names       = &Pace{shared: flow{2, 600}, own: flow{1.0 / 60, 5}}  // names that are kept for a person
	AddressChat = &Pace{shared: flow{75, 900}, own: flow{1, 10}}
	// A client with no WebSocket makes a request for each message, and a party sends five a second.
	Polls = &Pace{shared: flow{1500, 6000}, own: flow{15, 200}}
	// A round of 200 guests takes 200 commands.
	PartyCommands = &Pace{shared: flow{50, 1500}, own: flow{1, 60}}
	// A host's page asks at most three times a second, while guests arrive.
	Forecasts = &Pace{shared: flow{5, 200}, own: flow{1, 30}}
	// A crowd that watches one game asks about the same positions, which costs one search.
	Advice = &Pace{shared: flow{150, 1500}, own: flow{1, 30}}
	// An analysis board asks up to four times about a position.
	AnalysisBoards = &Pace{shared: flow{20, 600}, own: flow{1, 30}}
	// Notes are requests that add to a person's progress. The lesson makes eight.
	Notes = &Pace{shared: flow{5, 1500}, own: flow{0.2, 30}}
	// A browser renews its push subscription about once a day.
	Subscriptions = &Pace{shared: flow{1, 300}, own: flow{1.0 / 60, 3}}
	Reviews       = &Pace{shared: flow{1, 200}, own: flow{1.0 / 60, 2}}
	// Only pictures that have to be drawn count. Those that are kept cost next to nothing.
	Previews = &Pace{shared: flow{2, 150}, own: flow{1.0 / 60, 2}}
	// ImportedBytes are those that imports store, past OrdinaryImport each.
	ImportedBytes = &Pace{shared: flow{16 << 10, 6 << 20}}
	// LoneComputers are those that start a tournament to which nobody is connected.
	LoneComputers = &Pace{shared: flow{0.25, 32}}
	// Work is the milliseconds that the turns of TakeTurn take.
	Work = &Pace{shared: flow{100, 10_000}, own: flow{2, 2000}}
	// Recalls are searches of the database for a refused guest who may have acted before.
	Recalls  = &Pace{shared: flow{5, 600}}
	refusals = &Pace{shared: flow{20, 2000}}
	// Leftovers are the bodies of refused requests that are still read to their end.
	Leftovers = &Pace{shared: flow{1, 20}, own: flow{1.0 / 60, 2}}
	// leisure is the requests, and lightWork the milliseconds of Work, that never give way to others.
	leisure   = &Pace{shared: flow{10, 20}, own: flow{1, 6}}
	lightWork = &Pace{shared: flow{5, 100}, own: flow{1, 100}}
)

// OrdinaryImport is the stored size of a long game with some comments, in bytes.
const OrdinaryImport = 24 << 10

// The paces for one connection.
var (
	Messages = &Pace{shared: flow{30, 200}}
	Chat     = &Pace{shared: flow{1, 10}}
)
