package people

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"siam/hub/internal/guest"
)

// model keeps all of history in plain lists, and notes who was present at each
// join, where a record works that out from the order of its joins.
type model struct {
	joins []*modelJoin
	codes []*modelCode
	cutBy map[guest.ID]guest.ID
}

type modelJoin struct {
	id      string
	ends    [2]guest.ID
	at      time.Time
	present []guest.ID
}

type modelCode struct {
	secret         string
	maker          guest.ID
	at             time.Time
	recovery, used bool
	cancellers     []guest.ID
}

// group lists those joined to a browser, itself included, without crossing one join.
func (m *model) group(id guest.ID, without *modelJoin) []guest.ID {
	group := []guest.ID{id}
	for i := 0; i < len(group); i++ {
		for _, j := range m.joins {
			if end := slices.Index(j.ends[:], group[i]); j != without && end >= 0 && !slices.Contains(group, j.ends[1-end]) {
				group = append(group, j.ends[1-end])
			}
		}
	}
	return slices.Sorted(slices.Values(group))
}

func (m *model) together(a, b guest.ID) bool { return slices.Contains(m.group(a, nil), b) }

func (m *model) mayJoin(taker guest.ID, c *modelCode, now time.Time) bool {
	return m.cutBy[taker] == "" && m.cutBy[c.maker] == "" && !m.together(taker, c.maker) && len(c.cancellers) == 0 &&
		(c.recovery || !c.used && now.Sub(c.at) < 10*time.Minute)
}

func (m *model) mayUndo(by guest.ID, j *modelJoin, now time.Time) bool {
	return now.Sub(j.at) < 7*24*time.Hour && slices.Contains(j.present, by) && !slices.Contains(m.group(by, j), m.cutBy[by])
}

func (m *model) undo(undone *modelJoin) {
	m.joins = slices.DeleteFunc(m.joins, func(j *modelJoin) bool { return j == undone })
	maps.DeleteFunc(m.cutBy, func(id, by guest.ID) bool { return !m.together(id, by) })
	for _, j := range m.joins {
		j.present = slices.DeleteFunc(j.present, func(id guest.ID) bool { return !m.together(id, j.ends[0]) })
	}
	for _, c := range m.codes {
		c.cancellers = slices.DeleteFunc(c.cancellers, func(id guest.ID) bool { return !m.together(id, c.maker) })
	}
}

// trial does the same random things to a site and to a model.
type trial struct {
	*site
	model
	random *rand.Rand
	ids    []guest.ID
	done   map[string]int
}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

// agree fails unless a call succeeded exactly if the model allows it.
func (tr *trial) agree(what string, allowed bool, err error) bool {
	if allowed != (err == nil) {
		tr.t.Fatalf("%s: the model allows it: %v, and the error is %v", what, allowed, err)
	}
	if allowed {
		tr.done[what]++
	}
	return allowed
}

func (tr *trial) makeCode(d *Directory, by guest.ID, recovery bool) {
	secret, err := d.newCode(tr.t.Context(), Visitor{ID: by}, recovery)
	if !tr.agree("code", tr.cutBy[by] == "", err) {
		return
	}
	for _, c := range tr.codes {
		if recovery && c.recovery && tr.together(by, c.maker) {
			c.cancellers = append(c.cancellers, by)
		}
	}
	tr.codes = append(tr.codes, &modelCode{secret: secret, maker: by, at: tr.now, recovery: recovery})
}

func (tr *trial) useCode(d *Directory, by guest.ID, c *modelCode) {
	if tr.agree("join", tr.mayJoin(by, c, tr.now), d.Join(tr.t.Context(), Visitor{ID: by}, c.secret)) {
		j := &modelJoin{id: join{Taker: by, Code: digestOf(c.secret)}.id(), ends: [2]guest.ID{c.maker, by}, at: tr.now}
		tr.joins, c.used = append(tr.joins, j), true
		j.present = tr.group(by, nil)
	}
}

func (tr *trial) step(d *Directory) {
	ctx, by := tr.t.Context(), pick(tr.random, tr.ids)
	switch n := tr.random.IntN(100); {
	case n < 20 || len(tr.codes) == 0:
		tr.makeCode(d, by, n%2 == 0)
	case n < 55:
		tr.useCode(d, by, pick(tr.random, tr.codes[max(0, len(tr.codes)-8):]))
	case n < 68:
		other := pick(tr.random, append(tr.group(by, nil), pick(tr.random, tr.ids)))
		allowed := tr.cutBy[by] == "" && other != by && tr.together(by, other)
		if tr.agree("cut", allowed, d.CutOff(ctx, by, aliasOf(other))) && tr.cutBy[other] == "" {
			tr.cutBy[other] = by
		}
	case n < 95 && len(tr.joins) > 0:
		j := pick(tr.random, tr.joins)
		by = pick(tr.random, append(tr.group(j.ends[0], nil), by))
		if tr.agree("undo", tr.mayUndo(by, j, tr.now), d.Undo(ctx, by, j.id)) {
			tr.undo(j)
		}
	default:
		tr.now = tr.now.Add(pick(tr.random, []time.Duration{5 * time.Minute, 10 * time.Minute, 24 * time.Hour, 84 * time.Hour}))
		_, err := tr.journal.Sweep(ctx, tr.now, 0)
		check(tr.t, err, nil)
	}
	tr.now = tr.now.Add(time.Second)
}

func (tr *trial) compare(d *Directory) {
	check(tr.t, d.Refresh(tr.t.Context()), nil)
	for _, id := range tr.ids {
		p := d.Of(id)
		if got := slices.Sorted(slices.Values(p.IDs())); !slices.Equal(got, tr.group(id, nil)) || p.CutOff != (tr.cutBy[id] != "") {
			tr.t.Fatalf("%s is %+v, want %v, cut off by %q", id, p, tr.group(id, nil), tr.cutBy[id])
		}
		if len(d.Active(id)) == 0 {
			tr.t.Fatalf("nobody is left with the games of %s", id)
		}
		// Whoever is cut off from across a join of the last week has a way out.
		if p.CutOff && !d.Settled(id, tr.cutBy[id]) && len(d.entry(id).record.undoable(id, tr.now)) == 0 {
			tr.t.Fatalf("%s has taken the undo from %s", tr.cutBy[id], id)
		}
	}
}

func TestRandomJoinsCutsAndUndosAgreeWithAPlainModel(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			tr := &trial{site: newSite(t), model: model{cutBy: map[guest.ID]guest.ID{}}, random: rand.New(rand.NewPCG(seed, 0)), done: map[string]int{}}
			for i := range 10 {
				tr.ids = append(tr.ids, guest.ID(fmt.Sprint(i)))
			}
			nodes := []*Directory{tr.node(), tr.node()}
			for i := range 300 {
				tr.step(pick(tr.random, nodes))
				if i%50 == 49 {
					nodes[0] = tr.node()
				}
				tr.compare(nodes[0])
				tr.compare(nodes[1])
			}
			if min(tr.done["join"], tr.done["cut"], tr.done["undo"]) < 3 {
				t.Errorf("the trial did too little: %v", tr.done)
			}
		})
	}
}
