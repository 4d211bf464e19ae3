package views

// icons holds each icon's strokes, as an SVG path on a grid of 24.
var icons = map[string]string{
	"theme":    "M20 14a8 8 0 1 1-10-10 7 7 0 0 0 10 10z",
	"close":    "M6 6l12 12M18 6 6 18",
	"menu":     "M4 7h16M4 12h16M4 17h16",
	"chat":     "M4 5h16v11h-9l-4 4v-4H4z",
	"share":    "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
	"flip":     "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
	"sound":    "M4 9v6h4l5 4V5L8 9zM17 8a6 6 0 0 1 0 8",
	"eye":      "M2 12q10-14 20 0-10 14-20 0zM12 10a2 2 0 1 0 .1 0",
	"flag":     "M6 21V4h12l-3 4 3 4H6",
	"undo":     "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
	"pause":    "M9 5v14M15 5v14",
	"equal":    "M5 9h14M5 15h14",
	"hint":     "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
	"pencil":   "M4 20l1-5L16 4l4 4L9 19z",
	"first":    "M6 6v12M17 6l-6 6 6 6",
	"previous": "M15 6l-6 6 6 6",
	"next":     "M9 6l6 6-6 6",
	"last":     "M18 6v12M7 6l6 6-6 6",
	"friends":  "M9 4a4 4 0 1 0 .1 0M2 21a7 6 0 0 1 14 0M17 5a4 4 0 0 1 0 7M19 16q3 1 3 5",
	"computer": "M5 8h14v11H5zM12 8V4M9 12v2M15 12v2M2 12v3M22 12v3",
	"book":     "M12 7Q8 4 3 5v13q5-1 9 2 4-3 9-2V5q-5-1-9 2v13",
}
