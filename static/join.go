package static

import (
	"path"
	"slices"
	"strings"
)

// The bounds on what a made-up address can cost.
const (
	maxJoinedParts = 12
	maxJoinedKept  = 256
)

// Join is the name under which files of one folder and kind are served end to
// end, as one: "css/a.css" and "css/b.css" make "css/a,b.css". It saves a
// page their headers and round trips.
func Join(names []string) string {
	var stems []string
	for _, name := range names {
		if stem := strings.TrimSuffix(path.Base(name), path.Ext(name)); !slices.Contains(stems, stem) {
			stems = append(stems, stem)
		}
	}
	return path.Dir(names[0]) + "/" + strings.Join(stems, ",") + path.Ext(names[0])
}

// joinedFile returns the file that a name made by Join stands for, or nil. It
// goes by the name alone, since another node may have made the page.
func (a *Assets) joinedFile(name string) *file {
	folder, base := path.Split(name)
	kind := path.Ext(base)
	stems := strings.SplitN(strings.TrimSuffix(base, kind), ",", maxJoinedParts)
	var parts []*file
	for _, stem := range stems {
		part := a.files[folder+stem+kind]
		if part == nil || slices.Contains(parts, part) {
			return nil
		}
		parts = append(parts, part)
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	if a.joined[name] == nil {
		if len(a.joined) >= maxJoinedKept {
			clear(a.joined)
		}
		a.joined[name] = newFile(func() (whole []byte) {
			for _, part := range parts {
				whole = append(append(whole, part.plain()...), '\n')
			}
			return whole
		})
	}
	return a.joined[name]
}
