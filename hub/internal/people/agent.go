package people

import (
	"cmp"
	"strings"

	"siam/views/text"
)

// Agent is what a browser says it is, such as Safari on iPhone. Either part is
// empty if it is none of the known ones, so no stranger's words are shown.
type Agent struct {
	Browser string `json:"browser,omitempty"`
	System  string `json:"system,omitempty"`
}

// A mark is a piece of a User-Agent header, and the name that it stands for.
type mark struct{ piece, name string }

// Most browsers also claim to be those further down.
var (
	browserMarks = []mark{
		{"Instagram", "Instagram"}, {"MicroMessenger", "WeChat"}, {"Messenger", "Messenger"},
		{"FBAN/", "Facebook"}, {"FBAV/", "Facebook"},
		{"WhatsApp", "WhatsApp"}, {"Telegram", "Telegram"}, {" Line/", "LINE"},
		{"Snapchat", "Snapchat"}, {"Edg/", "Edge"}, {"EdgA/", "Edge"}, {"EdgiOS/", "Edge"}, {"OPR/", "Opera"},
		{"SamsungBrowser/", "Samsung Internet"}, {"DuckDuckGo/", "DuckDuckGo"}, {"Firefox/", "Firefox"}, {"FxiOS/", "Firefox"},
		{"; wv)", ""}, {"CriOS/", "Chrome"}, {"Chrome/", "Chrome"}, {"Safari/", "Safari"},
	}
	systemMarks = []mark{
		{"iPhone", "iPhone"}, {"iPad", "iPad"}, {"Android", "Android"}, {"CrOS", "Chromebook"},
		{"Windows", "Windows"}, {"Macintosh", "Mac"}, {"Linux", "Linux"},
	}
)

// AgentOf reads a User-Agent header.
func AgentOf(header string) Agent {
	first := func(marks []mark) string {
		for _, m := range marks {
			if strings.Contains(header, m.piece) {
				return m.name
			}
		}
		return ""
	}
	return Agent{first(browserMarks), first(systemMarks)}
}

// In names the browser in a language.
func (a Agent) In(lang text.Lang) string {
	name := cmp.Or(a.Browser, lang.T("person.someBrowser"))
	if a.System == "" {
		return name
	}
	return lang.T("person.browserOn", "browser", name, "system", a.System)
}
