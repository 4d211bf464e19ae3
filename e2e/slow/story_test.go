package slow

import (
	"database/sql"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	_ "modernc.org/sqlite"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/wait"
)

// restartAfter stops the server, and starts it as if it had served for a while and then been down for a while.
func (s site) restartAfter(served, down time.Duration) {
	s.Stop()
	db := client.Must(sql.Open("sqlite", filepath.Join(s.Data, "siam.db")))(s.t)
	for statement, earlier := range map[string]int64{
		`UPDATE events SET data = CAST(json_set(CAST(data AS TEXT), '$.at', (CAST(data AS TEXT) ->> 'at') - $1) AS BLOB)`: (served + down).Milliseconds(),
		// A busy machine can freeze the server for long enough to store a clockReset.
		`UPDATE events SET data = CAST(json_replace(CAST(data AS TEXT), '$.data.start', (CAST(data AS TEXT) ->> '$.data.start') - $1) AS BLOB)
			WHERE CAST(data AS TEXT) ->> 'kind' = 'clockReset'`: (served + down).Milliseconds(),
		`UPDATE streams SET wake = wake - $1, summary = NULL`:       (served + down).Microseconds(),
		`UPDATE outages SET began = began - $1, ended = ended - $1`: (served + down).Microseconds(),
		`UPDATE sign_of_life SET seen = seen - $1`:                  down.Microseconds(),
	} {
		client.Must(db.Exec(statement, earlier))(s.t)
	}
	client.Check(s.t, db.Close())
	s.Restart()
}

// hoursLeft is how far off the deadline is that the home page shows first.
const hoursLeft = `Math.round((Date.parse(document.querySelector("#waiting time").dateTime) - Date.now()) / 3.6e6)`

func TestAThreeDayGameThroughARestartWithItsNotifications(t *testing.T) {
	s := start(t)
	ada, bo := s.person("Ada", phone), s.person("Bo", desktop.In("fr-FR"))
	adas, bos := s.equip(ada), s.equip(bo)
	browser.Call(ada, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Tokyo"})

	// Ada picks the clock, asks to be told, and leaves before anyone comes.
	ada.Go(s.secure)
	ada.Run(`document.querySelector('[name="clock"][value="3d"]').click()`)
	ada.Tap(`.ways [value="friend"]`)
	connected(ada)
	room := ada.URL()
	ada.SeeText("#seat-e .clock", "3 d")
	ada.See(`.prompt [data-notices="off"]`)
	ada.Screenshot("slow-invite")
	ada.TapText(".prompt button", "Notify me")
	ada.SeeText("#toast", "This browser will tell you")
	ada.Go(s.secure + "/rules")

	enter(bo, room)
	bo.Tap(`[data-action="sit-r"]`)
	if notice := s.told(adas, "Your friend sat down: Bo has taken the other seat. The game is on."); notice.Path != "r/"+path.Base(room) {
		t.Errorf("the notice leads to %q", notice.Path)
	}
	bo.TapText("#slow-row button", "Me prévenir")
	bo.SeeText("#toast", "Ce navigateur vous préviendra")
	bo.Screenshot("slow-desktop")

	// Bo is looking at her first move, and is not told of it. Her phone is locked when he answers.
	enter(ada, room)
	ada.SeeText("#deadline", "by ")
	ada.Screenshot("slow-my-move")
	board.Tap(ada, "@b1N")
	ada.Sleep()
	wait.For(t, "Ada's page to say that it is hidden", func() bool {
		return slices.ContainsFunc(ada.Sent(), func(frame string) bool { return strings.Contains(frame, "invisible") })
	})
	board.Tap(bo, "@e5S")
	s.told(adas, "Your move: Bo is waiting for you at Siam.")
	ada.Wake()
	ada.Go(s.secure + "/rules")
	bo.Go(s.secure + "/rules")

	// 61 of her 72 hours go by. The server is then down for 20, which would have cost her the game.
	s.restartAfter(61*time.Hour, 20*time.Hour)
	s.told(adas, "Your time is short: You have about 11 hours left to move in your game of Siam.")
	s.Restart()
	ada.Go(s.secure)
	browser.WaitValue(ada, 11, hoursLeft)
	deadline := client.Must(time.Parse(time.RFC3339, browser.Eval[string](ada, `document.querySelector("#waiting time").dateTime`)))(t)
	ada.SeeText("#waiting time", deadline.In(time.FixedZone("Tokyo", 9*3600)).Format("15:04")[1:])
	ada.Screenshot("slow-home")
	ada.TapText("#waiting a", "Bo")
	connected(ada)
	ada.SeeText("#seat-e .clock", "10:5")
	board.Tap(ada, "b1b2N")
	s.told(bos, "À vous de jouer: Ada vous attend au Siam.")

	// Ada turns her notifications off. Bo's next notice shows that none was sent to her before it.
	ada.Go(s.secure + "/games")
	ada.TapText("#notices button", "Stop notifications")
	ada.SeeText("#notices", "Notifications are off")
	ada.Screenshot("slow-games")
	enter(bo, room)
	board.Tap(bo, "e5W")
	bo.SeeText("#status", "Ada")
	bo.Go(s.secure + "/rules")
	enter(ada, room)
	board.Tap(ada, "b2x")
	s.told(bos, "À vous de jouer: Ada vous attend au Siam.")
	if adas.Unread()+bos.Unread() > 0 {
		t.Errorf("Ada got %d notices too many, and Bo %d", adas.Unread(), bos.Unread())
	}
}
