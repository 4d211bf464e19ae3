package room

import (
	"testing"

	"siam/e2e/internal/server"
)

func TestADoubleTapOnRematchOffersIt(t *testing.T) {
	s := server.Start(t)
	ada, bo, _ := seatedPair(t, s, nil)
	alternate(ada, bo, quickWin...)
	// The second tap is made in the page, so that a slow machine cannot stretch the gap.
	bo.See(action("rematch"))
	bo.Run(`const tap = () => new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX: 99, clientY: 99 });
		const [first, second] = [tap(), tap()];
		document.querySelector('[data-action="rematch"]').dispatchEvent(first);
		window.tapAgain = () => document.querySelector('[data-action="rematch-cancel"]').dispatchEvent(second);`)
	bo.See(action("rematch-cancel"))
	bo.Run(`tapAgain()`)
	ada.Tap(action("rematch-accept"))
	bo.SeeText(status, "Your move")
}

func TestMyGamesListsEachGameOfASeries(t *testing.T) {
	s := server.Start(t)
	ada, bo, url := seatedPair(t, s, nil)
	alternate(ada, bo, quickWin...)
	ada.Tap(action("rematch"))
	bo.Tap(action("rematch-accept"))
	bo.SeeText(status, "Your move")

	ada.Go(s.URL)
	ada.See(`#my-games li:nth-child(1) [data-state="theirs"]`)
	ada.Tap(`#my-games li:nth-child(2) [data-state="won"]`)
	ada.WaitFor(`location.pathname === new URL(%s).pathname + "/games/1"`, url)
}
