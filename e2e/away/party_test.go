package away_test

import (
	"strings"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/proxy"
	"siam/e2e/internal/server"
)

func join(p *browser.Page, host partygoer.Visitor) {
	p.Go(host.Lobby())
	p.Fill("#join input", p.Name)
	p.Tap("#join button")
	p.See("#turn")
}

func TestAPartysCallReachesEveryPageWithItsReadyButton(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	other := client.NewTable(t, s.URL, nil)
	other.Finish(1)
	host, _ := partygoer.Open(t, s.URL)
	ada := person(t, "Ada", phone)
	join(ada, host)
	host.Command("bot", "level", 1)

	ada.Go(s.URL + "/r/" + other.ID + "/games/1")
	ada.See("#sound-prompt")
	ada.TapAt(browser.Point{X: 2, Y: 300})
	host.Start("knockout")
	ada.SeeText(calls, "You play Suthep")
	ada.WaitFor(`used.notes && used.vibrations && navigator.audioSession.type === "playback" && document.title.startsWith("● You play")`)
	inspect(t, ada, "party-call-at-a-replay")

	host.Command("hold") // so that a slow machine has the time
	for _, path := range []string{"/", "/r/" + other.ID, "/p/" + host.Party + "/wall", "/rules"} {
		ada.Go(s.URL + path)
		ada.SeeText(calls+" button", "Ready")
	}
	ada.TapText(calls+" button", "Ready")
	ada.See(online)

	// The lobby is another page too, once it has led her to her game and she has pressed Back.
	ada.OnLoad(`history.replaceState({ room: "` + host.State().Games[0].Room + `" }, "")`)
	ada.Go(host.Lobby())
	ada.See("#play")
	ada.SeeText(calls, "Your move against Suthep")
}

func TestACallPutAwayDuringAPauseComesBackWithItsDeadline(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	ada := person(t, "Ada", phone)
	join(ada, host)
	host.Command("bot", "level", 1)
	ada.Go(s.URL + "/rules")
	host.Start("knockout")
	host.Command("hold")
	ada.Tap(calls + " .icon-button")
	ada.SeeNo(calls + " .call")

	host.Command("hold", "on", false)
	ada.SeeText(calls+" [role=timer]", ":")
}

func TestACallComesWithoutAWebSocketAndItsAnswerOutlastsALostNetwork(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	network := proxy.Start(t, s.Addr)
	network.SetUpgrades(proxy.Strip)
	host, _ := partygoer.Open(t, s.URL)
	ada := person(t, "Ada", phone)
	behind := host
	behind.URL = network.URL
	join(ada, behind)
	host.Command("bot", "level", 1)
	ada.Go(network.URL + "/rules")
	host.Start("knockout")
	host.Command("hold") // so that a slow machine has the time
	ada.SeeText(calls, "You play Suthep")

	network.Refuse()
	network.Cut()
	ada.SeeText(calls, "No connection")
	ada.TapText(calls+" button", "Ready")
	ada.SeeText(calls, "Not confirmed yet")
	ada.SeeText(calls, "You play Suthep")
	inspect(t, ada, "party-call-with-no-network")

	network.Heal()
	ada.See(online)
}

func TestTheLobbyAsksForTheTapThatLetsItSoundAndKeepsTheScreenOn(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	ada := person(t, "Ada", phone)
	join(ada, host)
	ada.SeeText("#keep-awake", "Keep your screen on")
	ada.Reload()
	ada.SeeText("#sound-prompt", "Tap anywhere")
	ada.SeeNo("#keep-awake")
	inspect(t, ada, "lobby-sound-locked")
	ada.Tap("#turn h2")
	ada.SeeNo("#sound-prompt")

	bo := person(t, "Bo", phone)
	bo.OnLoad(wakeLock)
	join(bo, host)
	browser.WaitValue(bo, 1, `used.locks`)
	bo.SeeNo("#keep-awake")
	bo.Tap("#rest")
	browser.WaitValue(bo, 0, `used.locks`)
	bo.Tap("#return")
	browser.WaitValue(bo, 1, `used.locks`)
	bo.Sleep()
	bo.Wake()
	browser.WaitValue(bo, 1, `used.locks`)

	ada.Run(hideTab)
	host.Start("roundRobin")
	ada.WaitFor(`used.notes && used.vibrations && document.title.startsWith("● You play Bo")`)

	// The last call of a round robin is a call like any other.
	bo.SeeText("#turn", "You play Ada")
	bo.Tap("#rest")
	bo.SeeText("#turn", "Last call for your games")
	bo.SeeText("#turn-clock", ":")
	bo.Go(s.URL + "/rules")
	bo.TapText(calls+" button", "I’m back")
	bo.SeeText(calls, "You play Ada")
}

func TestOneLineSaysWhatHappenedWhileThePhoneSlept(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	ada := person(t, "Ada", phone)
	join(ada, host)
	bo := host.Bring("Bo")
	ada.TapText("#people button", "Challenge")
	ada.See(".challenge")
	ada.Sleep()
	bo.Command("decline", "member", 1)
	ada.Wake()
	ada.SeeText("#notice", "Bo said not now")
	inspect(t, ada, "lobby-declined")
	ada.Tap("#notice-close")
	ada.Reload()
	ada.See("#turn")
	browser.WaitValue(ada, "", `document.getElementById("notice-words").textContent`)

	ada.Go(s.URL + "/robots.txt")
	host.Start("knockout")
	host.Command("finish")
	ada.Go(s.URL + "/rules")
	ada.SeeText(calls, "Your game with Bo was called off")
	ada.Tap(calls + " a")
	ada.SeeText("#notice", "Your game with Bo was called off")
}

func TestARejoinCodeNamesItsPlaceAndTheStrayEntryGoes(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	for _, name := range []string{"Ada", "Bo", "Cy"} {
		host.Bring(name)
	}
	host.Start("roundRobin")
	host.Command("hold")
	code := host.Command("code", "member", 1)

	newPhone := person(t, "Stray", phone)
	newPhone.Go(host.Lobby())
	newPhone.Screenshot("lobby-here-before")
	newPhone.TapText("#join button", "I was here before")
	newPhone.Fill("#rejoin input", "AAAAAA")
	newPhone.Tolerate("403")
	newPhone.SeeText("#rejoin-warning", "That code is wrong")
	newPhone.Fill("#rejoin input", strings.ToLower(code))
	newPhone.SeeText("#rejoin-place", "the place of Ada")
	newPhone.SeeNo("#rejoin-warning")
	newPhone.Tap("#close-rejoin")
	join(newPhone, host)
	newPhone.SeeText("#standings", "Stray")

	newPhone.Go(host.Lobby() + "?rejoin=" + code)
	newPhone.SeeText("#rejoin-place", "the place of Ada")
	newPhone.SeeText("#rejoin-warning", "This phone is in the party as Stray")
	inspect(t, newPhone, "lobby-rejoin-warning")
	newPhone.Tap("#rejoin button")
	newPhone.SeeText("#standings .mine", "Ada")
	browser.WaitValue(newPhone, false, `document.querySelector("main").innerText.includes("Stray")`)
}

func TestAskingWhosePlaceACodeIsCountsAsAGuess(t *testing.T) {
	t.Parallel()
	s := server.Start(t, "-rate-limit=false")
	host, _ := partygoer.Open(t, s.URL)
	ada := host.Bring("Ada")
	ask := func() error {
		return ada.Call("POST", "/api/parties/"+host.Party+"/place", client.Object{"secret": "AAAAAA"}, nil)
	}
	limited := func(err error) bool { return err != nil && strings.Contains(err.Error(), "rate_limited") }
	for range 100 {
		if limited(ask()) {
			if _, err := ada.Try("rejoin", "secret", "AAAAAA"); limited(err) {
				return
			}
		}
	}
	t.Error("asking about wrong codes never used up the party's limit on guesses")
}
