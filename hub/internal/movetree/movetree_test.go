package movetree

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"siam/game"
)

// grow adds random moves to a tree, mostly at its newest node.
func grow(random *rand.Rand, rules game.Rules, moves int) Tree {
	tree := Tree{{Played: Played{Position: game.Start()}, Comment: "at the start"}}
	for range moves {
		parent := len(tree) - 1
		if random.IntN(4) == 0 {
			parent = random.IntN(len(tree))
		}
		legal := rules.AppendMoves(nil, tree[parent].Position)
		if played, err := tree[parent].Then(rules, legal[random.IntN(len(legal))]); err == nil {
			tree = append(tree, Node{played, parent, []string{"", "", "a)", ":( 1. @a1N"}[random.IntN(4)]})
		}
	}
	return tree
}

// outline writes a tree so that the order of its list does not matter, only that of each node's children.
func outline(tree Tree, node int) string {
	text := tree[node].Move.String() + tree[node].Position.String() + tree[node].Comment + "<"
	for i := node + 1; i < len(tree); i++ {
		if tree[i].Parent == node {
			text += outline(tree, i)
		}
	}
	return text + ">"
}

func throughARecord(t *testing.T, record game.Record) Tree {
	t.Helper()
	read, notes, err := game.ReadRecordWithNotes(strings.NewReader(record.String()))
	if err != nil || notes != nil {
		t.Fatalf("%s\n%v %v", record, notes, err)
	}
	tree, err := Of(read)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestATreeComesBackFromItsRecord(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	for i := range 150 {
		rules := game.Presets()[i%4].Rules
		tree := grow(random, rules, i)
		record, err := tree.Record(rules, game.Start())
		if err != nil {
			t.Fatal(err)
		}
		if got := throughARecord(t, record); outline(got, 0) != outline(tree, 0) {
			t.Fatalf("%s\ngives another tree", record)
		}
	}
}

func TestATreeThatIsWrongOrTooLargeIsRefused(t *testing.T) {
	cycle := strings.Fields("@a1N @e5S a1@ e5@")
	build := func(nodes int, node func(i int) (parent int, move string)) Tree {
		tree := Tree{{}}
		for i := 1; i <= nodes; i++ {
			parent, text := node(i)
			move, _ := game.ParseMove(text)
			tree = append(tree, Node{Played: Played{Move: move}, Parent: parent})
		}
		return tree
	}
	long := func(i int) (int, string) { return i - 1, cycle[(i-1)%4] }
	wide := func(int) (int, string) { return 0, "@a1N" }
	// Each node has two children, and the tree goes on under the second.
	deep := func(i int) (int, string) { return (i - 1) / 2 * 2, cycle[(i-1)/2%4] }
	for _, c := range []struct {
		tree Tree
		want string
	}{
		{build(Limits.Main, long), ""},
		{build(Limits.Main+1, long), "at most 1000 moves"},
		{build(1+Limits.Variations, wide), ""},
		{build(2+Limits.Variations, wide), "at most 2000 moves"},
		{build(2*Limits.Depth, deep), ""},
		{build(2*Limits.Depth+2, deep), "at most 20 deep"},
		{nil, "the root first"},
		{build(1, func(i int) (int, string) { return i, "@a1N" }), "after its parent"},
		{build(2, func(i int) (int, string) { return i - 1, "@a1N" }), "a1 is not empty"},
	} {
		record, err := c.tree.Record(game.Rules{}, game.Start())
		switch {
		case err == nil && c.want == "":
			if got := throughARecord(t, record); len(got) != len(c.tree) {
				t.Errorf("%d nodes came back as %d", len(c.tree), len(got))
			}
		case err == nil || c.want == "" || !strings.Contains(err.Error(), c.want):
			t.Errorf("%d nodes: got %v, want %q", len(c.tree), err, c.want)
		}
	}
}

func FuzzAnyAcceptedTreeImportsWhole(f *testing.F) {
	f.Add(`[{"comment":"x"},{"move":"@a1N"},{"move":"@b1N","comment":"}\n) 1-0"},{"parent":2,"move":"@e5S"}]`)
	f.Fuzz(func(t *testing.T, sent string) {
		var tree Tree
		if json.Unmarshal([]byte(sent), &tree) != nil {
			return
		}
		if record, err := tree.Record(game.Rules{}, game.Start()); err == nil && len(throughARecord(t, record)) != len(tree) {
			t.Errorf("%s\nloses moves", record)
		}
	})
}
