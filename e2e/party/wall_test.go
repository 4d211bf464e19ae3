package party_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"slices"
	"testing"

	qr "github.com/piglig/go-qr"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

// scan reads the QR code in a screenshot, aiming at it as a guest with a camera does.
func scan(t *testing.T, p *browser.Page, selector string) string {
	t.Helper()
	p.Centre(selector)
	p.WaitFor(`((img) => img.complete && img.naturalWidth)(document.querySelector(%s))`, selector)
	box := browser.Eval[[4]float64](p, `((r) => [r.left, r.top, r.right, r.bottom].map((px) => px * devicePixelRatio))(document.querySelector(%s).getBoundingClientRect())`, selector)
	screen := client.Must(png.Decode(bytes.NewReader(p.Picture())))(t)
	const roundedCorner = 8
	frame := image.Rect(int(box[0]), int(box[1]), int(box[2]), int(box[3])).Inset(roundedCorner)
	aimed := image.NewRGBA(image.Rectangle{Max: frame.Size()})
	draw.Draw(aimed, aimed.Rect, screen, frame.Min, draw.Src)
	return client.Must(qr.Decode(aimed))(t)
}

// tilesFit holds that the games lie within the stage and clear of each other, with the featured one the largest.
const tilesFit = `(() => {
	const stage = document.getElementById("tiles").getBoundingClientRect();
	const boxes = [...document.querySelectorAll(".tile")].map((tile) => tile.getBoundingClientRect());
	const large = document.querySelector(".tile.featured").getBoundingClientRect();
	const apart = (a, b) => a === b || a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
	return boxes.filter((a) => a.width > large.width / 1.5).length === 1 && boxes.every((a) =>
		a.left >= stage.left - 1 && a.top >= stage.top - 1 && a.right <= stage.right + 1 && a.bottom <= stage.bottom + 1 &&
		boxes.every((b) => apart(a, b)));
})()`

func awaitPly(t *testing.T, crowd *partygoer.Crowd, games, ply int) {
	t.Helper()
	wait.For(t, "every game to be under way", func() bool {
		reached := 0
		for _, moves := range crowd.Seen() {
			if len(moves) >= ply {
				reached++
			}
		}
		return reached == games
	})
}

// heldPly is too early for a rock to have fallen.
const heldPly = 5

func TestTheWallShowsEveryGame(t *testing.T) {
	s := server.Start(t)
	for _, c := range []struct {
		format        string
		guests, games int
	}{{"winnerStays", 6, 1}, {"roundRobin", 9, 4}, {"arena", 33, 16}, {"knockout", 64, 32}} {
		t.Run(c.format, func(t *testing.T) {
			host, _ := partygoer.Open(t, s.URL)
			wall := browser.New(t, "the wall", projector)
			wall.Go(host.Lobby() + "/wall")
			crowd := host.Gather(names(c.guests), heldPly)
			wall.SeeText("#gathering", fmt.Sprint(c.guests, " players are here"))
			wall.WaitFor(`document.getElementById("crowd").getBoundingClientRect().bottom <= innerHeight`)
			inspect(t, wall, fmt.Sprint("wall-gathering-", c.guests))

			host.Start(c.format)
			awaitPly(t, crowd, c.games, heldPly)
			for _, game := range host.Await("the rooms", func(s partygoer.State) bool { return s.Playing(c.games) }).Games {
				room := client.Must(host.Snapshot(game.Room))(t)
				tile := fmt.Sprintf(`.tile[data-game="%d"]`, game.ID)
				board.SeeOn(wall, tile+" .board", room.Field("position"))
				wall.SeeText(tile+" [data-side=e]", room.Field("seats", "e", "name"))
				wall.SeeText(tile+" .tile-clock", ":")
			}
			equal(t, "tiles", wall.Count(".tile"), c.games)
			wall.WaitFor(tilesFit)
			inspect(t, wall, fmt.Sprint("wall-", c.games))
			equal(t, "the code", scan(t, wall, "#qr"), browser.Insecure(host.Lobby()))
			if c.format == "roundRobin" {
				wall.SeeText("#byes", "Bye this round")
				wall.SeeNo("#next li")
			} else if c.guests > 2*c.games {
				wall.See("#next li")
			}
		})
	}
}

func TestThirtyTwoGuestsFinishAKnockoutThroughAKill(t *testing.T) {
	s := server.Start(t, "party", "-title", "Winter cup")
	host := hostOf(t, s)
	wall := browser.New(t, "the wall", projector)
	wall.Go(host.Lobby() + "/wall")
	wall.Run(`window.sameDocument = true`)
	crowd := host.Gather(names(32), heldPly)
	host.Start("knockout")
	awaitPly(t, crowd, 16, heldPly)
	browser.WaitValue(wall, 16, `document.querySelectorAll(".tile[data-stage=playing]").length`)
	wall.WaitFor(tilesFit)
	inspect(t, wall, "wall-knockout-16")

	crowd.Release()
	host.Await("the first results", func(s partygoer.State) bool { return len(s.Results) >= 4 })
	s.Kill()
	seen := crowd.Seen()
	wall.SeeText("#link", "Reconnecting")
	s.Restart()
	_, resumed, _ := printed(t, s.Process)
	equal(t, "the resumed party", resumed, host.Party)

	end := host.Await("the final", partygoer.State.Finished)
	equal(t, "games", len(end.Results), 31)
	for _, game := range end.Results {
		var room struct {
			Moves  []string
			Result client.Result
		}
		client.Check(t, client.Must(host.Snapshot(game.Room))(t).Decode(&room))
		equal(t, "the party's result", client.Result{Winner: game.Outcome, Reason: game.Reason}, room.Result)
		equal(t, "played to its end", slices.Contains([]string{"rock", "resign"}, game.Reason), true)
		before := seen[game.Room]
		equal(t, "the moves confirmed before the kill", room.Moves[:min(len(before), len(room.Moves))], before)
	}
	champion := end.Standings.Rows[0]
	equal(t, "the champion's wins", champion.Wins, 5)
	wall.SeeText("#podium .place-1", end.Members[champion.Member-1].Name)
	wall.WaitFor(`window.sameDocument`)
	inspect(t, wall, "wall-podium")
	equal(t, "the code", scan(t, wall, "#qr"), browser.Insecure(host.Lobby()))
}
