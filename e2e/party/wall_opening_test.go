package party_test

import (
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
)

// endWhileLoading has the host decide the game once the wall's page has been served, and before its scripts run.
// It then notes whether a finished game is ever drawn.
const endWhileLoading = `{
	const request = new XMLHttpRequest();
	request.open("POST", location.pathname.replace(/\/p\/(\w+).*/, "/api/parties/$1/commands"), false);
	request.setRequestHeader("Content-Type", "application/json");
	request.send(JSON.stringify({ type: "correct", game: 1, outcome: "e" }));
	new MutationObserver(() => { window.lingered ||= Boolean(document.querySelector(".tile[data-stage=over]")); })
		.observe(document, { subtree: true, childList: true, attributes: true });
}`

func TestAWallOpenedAsAGameEndsShowsNoEmptyBoardWithItsResult(t *testing.T) {
	s := server.Start(t)
	host, link := partygoer.Open(t, s.URL)
	ada, bo := host.Bring("Ada"), host.Bring("Bo")
	wall := browser.New(t, "the wall", projector)
	wall.Go(link)
	host.Start("knockout")
	ada.Command("ready")
	bo.Command("ready")
	host.Await("the room", func(s partygoer.State) bool { return s.Playing(1) })

	wall.OnLoad(endWhileLoading)
	wall.Go(host.Lobby() + "/wall")
	wall.See("#podium .place-1")
	equal(t, "a result on a board that never came", browser.Eval[bool](wall, `window.lingered`), false)
}
