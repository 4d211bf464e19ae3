package lobby

import (
	"net/netip"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

// Command is a client's request. The table of commands says which fields each type reads.
type Command struct {
	wire.Ticket
	Type     string              `json:"type"`
	Name     string              `json:"name"`
	Member   MemberID            `json:"member"`
	Game     int                 `json:"game"`
	To       MemberID            `json:"to"`
	Claim    int                 `json:"claim"`
	On       *bool               `json:"on"` // true unless given
	Level    int                 `json:"level"`
	Outcome  Outcome             `json:"outcome"`
	Was      Outcome             `json:"was"` // the outcome that the host saw, or "playing" for none
	Settings *wire.PartySettings `json:"settings"`
	// Secret is a rejoin code or a host's key: the one offered, or the one to issue.
	Secret string `json:"secret"`

	From netip.Addr `json:"-"` // the sender's address
}

func (c Command) on() bool { return c.On == nil || *c.On }

// Finishes reports whether a command may be needed to bring a tournament to its end.
// A guest cannot make a loop of these that stores anything.
func (c Command) Finishes() bool {
	switch c.Type {
	case "ready", "leave", "rejoin", "host", "forfeit", "finish", "close":
		return true
	case "rest", "hold":
		return !c.on()
	}
	return false
}

// request is a command with who gave it, and when.
type request struct {
	Command
	Moment
	guest guest.ID
	by    *Member // nil unless the guest is in the party
}

type power int

const (
	anyone power = iota
	membersOnly
	hostOnly
	// selfOrHost acts on oneself or, for the host, on the member that it names.
	selfOrHost
)

var commands = map[string]struct {
	needs  power
	decide func(*Lobby, request) ([]Change, error)
}{
	"join":      {anyone, (*Lobby).join},       // name
	"rejoin":    {anyone, (*Lobby).rejoin},     // secret
	"host":      {anyone, (*Lobby).becomeHost}, // secret
	"claim":     {anyone, (*Lobby).claim},      // member, on
	"leave":     {membersOnly, (*Lobby).leave},
	"ready":     {membersOnly, (*Lobby).ready},     // perhaps game
	"seek":      {membersOnly, (*Lobby).seek},      // on
	"challenge": {membersOnly, (*Lobby).challenge}, // member
	"accept":    {membersOnly, (*Lobby).accept},    // member
	"decline":   {membersOnly, (*Lobby).decline},   // member
	"rename":    {selfOrHost, (*Lobby).rename},     // name
	"rest":      {selfOrHost, (*Lobby).rest},       // on
	"configure": {hostOnly, (*Lobby).configure},    // settings
	"start":     {hostOnly, (*Lobby).start},        // perhaps settings
	"hold":      {hostOnly, (*Lobby).hold},         // on
	"finish":    {hostOnly, (*Lobby).finish},
	"clear":     {hostOnly, (*Lobby).clear},
	"close":     {hostOnly, (*Lobby).close},
	"reopen":    {hostOnly, (*Lobby).reopen},
	"adjourn":   {hostOnly, (*Lobby).adjourn},
	"season":    {hostOnly, (*Lobby).beginSeason}, // perhaps name
	"credit":    {hostOnly, (*Lobby).credit},      // member, to, on
	"approve":   {hostOnly, (*Lobby).approve},     // claim, on
	"bot":       {hostOnly, (*Lobby).addBot},      // level
	"forfeit":   {hostOnly, (*Lobby).forfeit},     // game, member, perhaps was
	"correct":   {hostOnly, (*Lobby).correct},     // game, outcome, perhaps was
	"pin":       {hostOnly, (*Lobby).pin},         // game, on
	"code":      {hostOnly, (*Lobby).issueCode},   // member
	"key":       {hostOnly, (*Lobby).issueKey},
	"mute":      {hostOnly, (*Lobby).mute},   // member, on
	"remove":    {hostOnly, (*Lobby).remove}, // member
}

// ReadCommand reads one command. Its error is a bad_message refusal.
func ReadCommand(data []byte) (Command, error) {
	var c Command
	if err := wire.Decode(data, &c); err != nil {
		return Command{}, err
	}
	if err := c.Check(); err != nil {
		return Command{}, err
	}
	if c.Type == "" {
		return Command{}, missing("type")
	}
	if _, known := commands[c.Type]; !known {
		return Command{}, unknownType(c.Type)
	}
	return c, nil
}

// Decide returns the changes that a guest's command leads to, or a refusal.
// A command that is already true of the party leads to none, so it is safe to send again.
func (l *Lobby) Decide(from guest.ID, c Command, now Moment) ([]Change, error) {
	command, known := commands[c.Type]
	if !known {
		return nil, unknownType(c.Type)
	}
	if from == "" {
		return nil, refusal.NoToken.Saying("partyrefusal.noToken")
	}
	r := request{Command: c, Moment: now, guest: from}
	if m := l.MemberOf(from); m != nil && !m.Gone {
		r.by = m
	}
	needs := command.needs
	if needs == selfOrHost {
		needs = hostOnly
		if c.Member == 0 || r.by != nil && c.Member == r.by.ID {
			needs = membersOnly
		}
		if r.by != nil && c.Member == 0 {
			r.Member = r.by.ID
		}
	}
	switch {
	case needs == hostOnly && !l.byHost(r):
		return nil, notAllowed("hostOnly")
	case l.Closed && c.Type != "host" && c.Type != "close" && c.Type != "reopen":
		return nil, notAllowed("closed")
	case needs == membersOnly && r.by == nil:
		return nil, notAllowed("notJoined")
	}
	return command.decide(l, r)
}

// Open returns a new party's first changes. The host may be nobody yet; key
// makes a host of whoever shows it.
func Open(title string, host guest.ID, key string) []Change {
	changes := []Change{opened{title, usual()}, Key(key)}
	if host != "" {
		changes = append(changes, hosted{host, true})
	}
	return changes
}

// Key returns the change that makes key open the host's page.
func Key(key string) Change { return keyed{guest.Digest(key)} }

// named returns the member that a request names, who is still in the party.
func (l *Lobby) named(r request) (*Member, error) {
	if r.Member == 0 {
		return nil, missing("member")
	}
	if m := l.Member(r.Member); m != nil && !m.Gone {
		return m, nil
	}
	return nil, errNoMember
}

var errNoMember = refusal.NotFound.Saying("partyrefusal.noMember")

func notAllowed(key string, pairs ...any) error {
	return refusal.NotAllowed.Saying("partyrefusal."+key, pairs...)
}

func stale(key string, pairs ...any) error {
	return refusal.Stale.Saying("partyrefusal."+key, pairs...)
}

func missing(field string) error { return refusal.BadMessage.New("missing", "field", field) }

func unknownType(name string) error {
	return refusal.BadMessage.New("unknownType", "type", wire.FitName(name))
}

// changeTo returns the change unless what it sets is so already.
func changeTo[T comparable](is, wanted T, e Change) []Change {
	if is == wanted {
		return nil
	}
	return []Change{e}
}
