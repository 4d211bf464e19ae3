package board_test

import (
	"math/rand/v2"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/game"
)

// disagreements asks the server about each position, and lists where the
// board's scripts offer other moves, or show another result, than it does.
const disagreements = `(async (scenes) => {
	const base = document.querySelector('script[src*="/lesson/"]').src;
	const [{applyMove, parsePosition}, {Picker}, {fetchMoves}] = await Promise.all(
		["position", "picker", "free-play"].map(name => import(new URL("../board/" + name + ".js", base))));
	const cells = [..."abcde"].flatMap(file => [..."12345"].map(rank => file + rank));
	const spellings = cells.flatMap(a => [a + "@", a + "x", ...[..."NESW"].flatMap(f =>
		[a + f, "@" + a + f, "@" + a + f + "x", ...cells.filter(b => b !== a).map(b => a + b + f)])]);
	const faults = [];
	for (const {position, rules} of scenes) {
		const {moves, options} = await fetchMoves(position, rules);
		const picker = new Picker(parsePosition(position).cells, options);
		const offered = spellings.filter(text => ["done", "sure"].includes(picker.type(text).stage));
		if (offered.sort().join() !== moves.map(each => each.move).sort().join()) faults.push(position + " offers " + offered);
		for (const each of moves) {
			if (applyMove(position, each.move, rules) !== each.position) faults.push(position + " after " + each.move);
		}
	}
	return faults;
})(%s)`

func TestScriptsAgreeWithTheRules(t *testing.T) {
	const movesPerGame = 40
	random := rand.New(rand.NewPCG(1, 2))
	var scenes []client.Object
	for _, text := range []string{"standard", "walls", "boxed", "oneExit entryPush"} {
		rules := client.Must(game.ParseRules(text))(t)
		position := game.Start()
		for range movesPerGame {
			scenes = append(scenes, client.Object{"position": position, "rules": rules})
			next, outcome, err := rules.Play(position, client.RandomMove(random, rules, position))
			client.Check(t, err)
			if position = next; outcome.Over {
				break
			}
		}
	}

	p := browser.New(t, "Ada", browser.Desktop)
	p.Go(server.Start(t, "-rate-limit=false").URL + "/learn")
	for _, fault := range browser.Eval[[]string](p, disagreements, scenes) {
		t.Error(fault)
	}
}
