package web

import (
	"siam/hub/internal/picture"
	"siam/hub/internal/web/files"
	"siam/hub/internal/web/forms"
	"siam/hub/internal/web/limit"
	"siam/views/link"
)

// routes lists every route: its pattern, its guard, what its {id} names, its own
// limit and its handler. guards.go explains the columns.
func (s *Server) routes() []route {
	api, pages, forms, files := s.api, s.pages, forms.New(s.site), files.New(s.site)
	return []route{
		// Rooms, for programs and the scripts of pages.
		{"POST /api/guests", asAPI, noID, noLimit, api.CreateGuest},
		{"POST /api/guests/name", asAPI, noID, always(limit.Names), api.KeepName},
		{"GET /api/engagements", asAPI, noID, noLimit, api.Engagements},
		{"POST /api/rooms", asAPI, noID, onWork(limit.Openings), api.CreateRoom},
		{"GET /api/rooms/{id}", asAPI, ownedRoom, noLimit, api.RoomSnapshot},
		{"GET /ws/{id}", asAPI, ownedRoom, noLimit, api.Socket(api.RoomFeed)},
		{"POST /ws/{id}/poll", asPoll, ownedRoom, noLimit, api.Poll(api.RoomFeed)},

		// Slow games and notifications.
		{"GET /api/guests/waiting", asAPI, noID, noLimit, api.WaitingGames},
		{"GET /api/push", asAPI, noID, noLimit, api.PushKey},
		{"POST /api/push/subscribe", asAPI, noID, always(limit.Subscriptions), api.Subscribe},
		{"POST /api/push/unsubscribe", asAPI, noID, always(limit.Subscriptions), api.Unsubscribe},
		{"GET /home-screen/{code}", asPage, noID, noLimit, pages.HomeScreen},
		{"GET /home-screen/{code}/start", asPage, noID, always(limit.Links), pages.FromHomeScreen},
		{"GET /service-worker.js", asAPI, noID, noLimit, files.ServiceWorker},

		// The rules and the engine. These need no token and know no room.
		{"POST /api/moves", asAPI, noID, noLimit, api.LegalMoves},
		{"POST /api/winnable", asAPI, noID, noLimit, api.Winnable},
		{"POST /api/analysis", asAPI, noID, always(limit.Advice), api.Analysis},
		{"POST /api/reviews", asAPI, noID, always(limit.Reviews), api.Review},
		{"GET /api/puzzles/{number}", asAPI, noID, noLimit, api.Puzzle},
		{"POST /api/puzzles/{number}/moves", asAPI, noID, onWork(limit.Advice), api.PuzzleMove},
		{"POST /api/puzzles/{number}/hints", asAPI, noID, onWork(limit.Advice), api.PuzzleHint},

		// Parties, for programs and the scripts of pages.
		{"POST /api/parties", asAPI, noID, onWork(limit.Openings), api.CreateParty},
		{"GET /api/parties/{id}", asAPI, ownedParty, noLimit, api.PartySnapshot},
		{"POST /api/parties/{id}/commands", asAPI, ownedParty, onWork(limit.PartyCommands), api.PartyCommand},
		{"GET /api/parties/{id}/address", asAPI, ownedParty, noLimit, api.PartyAddress},
		{"POST /api/parties/{id}/address", asAPI, ownedParty, noLimit, api.ChooseAddress},
		{"POST /api/parties/{id}/place", asAPI, ownedParty, always(limit.PartyCommands), api.RejoinPlace},
		{"GET /api/parties/{id}/season", asAPI, ownedParty, noLimit, api.Season},
		{"GET /ws/parties/{id}", asAPI, ownedParty, noLimit, api.Socket(api.PartyFeed)},
		{"POST /ws/parties/{id}/poll", asPoll, ownedParty, noLimit, api.Poll(api.PartyFeed)},

		// The home page, and the ways to start a game.
		{"GET /{$}", asPage, noID, noLimit, pages.Home},
		{"GET /games", asPage, noID, noLimit, pages.Games},
		{"GET /preview.png", asAPI, noID, onWork(limit.Previews), files.HomePreview},
		{"POST /r", asPage, noID, onWork(limit.Openings), forms.StartGame},
		{"GET /editor", asPage, noID, noLimit, pages.Editor},
		{"POST /editor", asPage, noID, onWork(limit.Openings), forms.StartFromEditor},

		// A room in a browser.
		{"GET /r/{id}", asPage, ownedRoom, noLimit, pages.Room},
		{"GET /w/{id}", asPage, ownedRoom, noLimit, pages.Room},
		{"POST /r/{id}/sit", asPage, ownedRoom, noLimit, forms.TakeSeat},
		{"GET /r/{id}/carry/{code}", asPage, ownedRoom, noLimit, pages.OfferCarry},
		{"POST /r/{id}/carry/{code}", asPage, ownedRoom, noLimit, forms.CarrySeat},
		{"GET /r/{id}/rematch", asPage, ownedRoom, noLimit, pages.Rematch},
		{"POST /r/{id}/rematch", asAPI, watchedRoom, noLimit, forms.ReadRematch},
		{"GET /r/{id}/qr.svg", asAPI, storedRoom, noLimit, files.RoomQR},
		{"GET /w/{id}/qr.svg", asAPI, storedRoom, noLimit, files.RoomQR},
		{"GET /r/{id}/carry/{code}/qr.svg", asAPI, storedRoom, noLimit, files.RoomQR},

		// One person's browsers.
		{"GET /api/guests/browsers", asAPI, noID, noLimit, api.Browsers},
		{"GET /api/guests/joins", asAPI, noID, noLimit, api.Browsers},
		{"POST /api/guests/links", asAPI, noID, always(limit.Links), api.CreateLink},
		{"POST /api/guests/links/{code}", asAPI, noID, always(limit.Links), api.UseLink},
		{"POST /api/guests/recovery", asAPI, noID, always(limit.Links), api.CreateRecovery},
		{"POST /api/guests/browsers/{browser}/cut", asAPI, noID, always(limit.Links), api.CutOff},
		{"POST /api/guests/joins/{join}/undo", asAPI, noID, noLimit, api.UndoJoin},
		{"GET /browsers", asPage, noID, noLimit, pages.Browsers},
		{"GET /link/{code}", asPage, noID, always(limit.Links), pages.OfferLink},
		{"POST /link/{code}", asPage, noID, always(limit.Links), forms.JoinBrowser},
		{"GET /link/{code}/qr.svg", asAPI, noID, noLimit, files.LinkQR},
		{"POST /browsers/cut/{browser}", asPage, noID, always(limit.Links), forms.CutOff},
		{"POST /browsers/joins/{join}/undo", asPage, noID, noLimit, forms.UndoJoin},
		{"POST /browsers/afresh", asPage, noID, noLimit, forms.StartAfresh},

		// The archive.
		{"GET /r/{id}/preview.png", asAPI, storedRoom, onWork(limit.Previews), files.Preview},
		{"GET /r/{id}/games/{n}", asPage, storedRoom, noLimit, pages.Replay},
		{"GET /r/{id}/games/{n}/record", asPage, storedRoom, noLimit, files.Record},
		{"GET /r/{id}/games/{n}/game.gif", asAPI, storedRoom, onWork(limit.Previews), files.Animation},
		{"GET /import", asPage, noID, noLimit, pages.Import},
		{"POST /import", asPage, noID, costly(onWork(limit.Openings)), forms.Import},

		// The analysis board.
		{"GET /analysis", asPage, noID, noLimit, pages.Analysis},
		{"GET /r/{id}/games/{n}/analysis", asPage, storedRoom, noLimit, pages.GameAnalysis},
		{"POST /api/analysis/moves", asAPI, noID, always(limit.AnalysisBoards), api.BestMoves},
		{"POST /api/record", asAPI, noID, always(limit.AnalysisBoards), api.WriteRecord},
		{"POST /api/rooms/{id}/games/{n}/record", asAPI, watchedRoom, always(limit.AnalysisBoards), api.WriteGameRecord},

		// Watching: frames on other sites, streams, and channels that go from game to game.
		{"GET /embed/{id}", asFrame, ownedRoom, noLimit, pages.Embed},
		{"GET /stream/{id}", asFrame, ownedRoom, noLimit, pages.Stream},
		{"GET /ws/embed/{id}", asFrameAPI, ownedRoom, noLimit, api.Socket(api.RoomFeed)},
		{"POST /ws/embed/{id}/poll", asFramePoll, ownedRoom, noLimit, api.Poll(api.RoomFeed)},
		{"GET /tv", asPage, noID, noLimit, pages.Channel},
		{"GET /tv/stream", asFrame, noID, noLimit, pages.ChannelStream},
		{"GET /api/tv", asFrameAPI, noID, noLimit, api.ListedChannel},
		{"GET /p/{id}/tv", asPage, watchedParty, noLimit, pages.Channel},
		{"GET /p/{id}/stream", asFrame, watchedParty, noLimit, pages.ChannelStream},
		{"GET /api/parties/{id}/tv", asFrameAPI, watchedParty, noLimit, api.PartyChannel},
		{"GET /r/{id}/next", asPage, ownedRoom, noLimit, pages.NextGame},

		// Learning.
		{"GET /rules", asPage, noID, noLimit, pages.Rules},
		{"GET /learn", asPage, noID, noLimit, pages.Lesson},
		{"GET /puzzles", asPage, noID, noLimit, pages.Puzzle},
		{"GET /puzzles/{n}", asPage, noID, noLimit, pages.Puzzle},
		{"GET /path", asPage, noID, costly(noLimit), pages.Path},
		{"POST /api/progress", asAPI, noID, onWork(limit.Notes), api.Progress},
		{"GET /drills/{theme}/{n}", asPage, noID, noLimit, pages.Drill},
		{"POST /api/drills/{theme}/{n}/moves", asAPI, noID, always(limit.Advice), api.DrillMove},
		{"POST /api/drills/{theme}/{n}/hints", asAPI, noID, always(limit.Advice), api.DrillHint},
		{"GET /r/{id}/games/{n}/retry", asPage, reviewedRoom, always(limit.Reviews), pages.Retry},
		{"POST /api/rooms/{id}/games/{n}/retry/{ply}/moves", asAPI, reviewedRoom, always(limit.Reviews), api.RetryMove},
		{"POST /api/rooms/{id}/games/{n}/retry/{ply}/hints", asAPI, reviewedRoom, always(limit.Reviews), api.RetryHint},

		// A party in a browser.
		{"GET /party", asPage, noID, noLimit, pages.NewParty},
		{"POST /party", asPage, noID, onWork(limit.Openings), forms.NewParty},
		{"GET /p", asPage, noID, noLimit, pages.ToHostedParty},
		{"GET /p/{id}", asPage, watchedParty, noLimit, pages.LobbyOrChannel},
		{"GET /p/{id}/wall", asPage, ownedParty, noLimit, pages.Wall},
		{"GET /p/{id}/host", asPage, ownedParty, noLimit, pages.Host},
		{"POST /p/{id}/host", asPage, ownedParty, onWork(limit.PartyCommands), forms.PartySettings},
		{"GET /p/{id}/forecast", asAPI, ownedParty, always(limit.Forecasts), forms.Forecast},
		{"GET /p/{id}/host/{key}", asPage, ownedParty, onWork(limit.PartyCommands), pages.BecomeHost},
		{"GET /p/{id}/standings.csv", asPage, ownedParty, noLimit, files.Standings},
		{"GET /p/{id}/season", asPage, ownedParty, noLimit, pages.Season},
		{"POST /p/{id}/season", asPage, ownedParty, onWork(limit.PartyCommands), forms.NewSeason},
		{"GET /p/{id}/season.csv", asPage, ownedParty, noLimit, files.Season},
		{"GET /p/{id}/preview.png", asAPI, storedParty, onWork(limit.Previews), files.PartyPreview},
		{"GET /p/{id}/qr.svg", asAPI, ownedParty, noLimit, files.PartyQR},

		// Whoever runs the server.
		{"GET /start", asPage, noID, noLimit, pages.Start},
		{"GET /start/qr.svg", asAPI, noID, noLimit, files.HomeQR},
		{"GET /r/{id}/report", asPage, storedRoom, noLimit, s.admin.Report},
		{"POST /r/{id}/report", asPage, watchedRoom, always(limit.Links), s.admin.Report},
		{"GET /operator/link/{code}", asPage, noID, always(limit.Links), s.admin.OfferAccess},
		{"POST /operator/link/{code}", asPage, noID, always(limit.Links), s.admin.SignIn},
		{"GET /operator", asOperator, noID, noLimit, s.admin.Page},
		{"GET /operator/backup", asOperator, noID, noLimit, s.admin.Backup},
		{"POST /operator/sign-out", asOperator, noID, noLimit, s.admin.SignOut},
		{"POST /operator/rooms/{id}/unlist", asOperator, ownedRoom, noLimit, s.admin.Unlist},
		{"POST /operator/rooms/{id}/delete", asOperator, storedRoom, noLimit, s.admin.Delete},
		{"POST /operator/rooms/{id}/dismiss", asOperator, storedRoom, noLimit, s.admin.Dismiss},
		{"POST /operator/parties/{id}/close", asOperator, ownedParty, noLimit, s.admin.CloseParty},
		{"POST /operator/bar", asOperator, noID, noLimit, s.admin.Bar},
		{"POST /operator/unbar", asOperator, noID, noLimit, s.admin.Unbar},

		// What browsers, home screens and crawlers ask for by themselves.
		{"GET /manifest.webmanifest", asAPI, noID, noLimit, files.Manifest},
		{"GET /robots.txt", asAPI, noID, noLimit, files.Robots},
		{"GET /favicon.ico", asAPI, noID, noLimit, files.Favicon()},
		{"GET /apple-touch-icon.png", asAPI, noID, noLimit, files.Icon(picture.FullIcon, 180)},
		{"GET /icon-192.png", asAPI, noID, noLimit, files.Icon(picture.Icon, 192)},
		{"GET /icon-512.png", asAPI, noID, noLimit, files.Icon(picture.Icon, 512)},
		{"GET /icon-maskable.png", asAPI, noID, noLimit, files.Icon(picture.FullIcon, 512)},
		{"GET /s/", unguarded, noID, noLimit, plain(link.Assets().ServeHTTP)},

		// Health is outside the limits, so that a busy server is not taken for a dead one.
		{"GET /healthz", unguarded, noID, noLimit, plain(sayOK)},
		{"GET /readyz", unguarded, noID, noLimit, plain(s.sayReady)},

		// Every other path. The handler picks its guard by the path.
		{"/", unguarded, noID, noLimit, plain(s.unknownRoute)},
	}
}
