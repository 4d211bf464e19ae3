package e2e

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock    = regexp.MustCompile("(?ms)^```.*?^```")
	codeSpan     = regexp.MustCompile("`[^`]+`")
	heading      = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)
	markdownLink = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	// projectPath is a path from the top of the project, in code. One with capitals or a * is a pattern, and is passed over.
	projectPath = regexp.MustCompile("(?m)(?:`|[` ]\\./)((?:game|hub|views|static|e2e|docs|\\.ci)/[a-z0-9_./-]+)(?:[` ]|$)")
)

// manual is the README and the pages of docs, by path.
func manual(t *testing.T) map[string]string {
	t.Helper()
	names, err := fs.Glob(project, "docs/*.md")
	if err != nil || len(names) == 0 {
		t.Fatalf("no pages found in docs: %v", err)
	}
	pages := map[string]string{}
	for _, name := range append(names, "README.md") {
		page, err := fs.ReadFile(project, name)
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = string(page)
	}
	return pages
}

// anchors names a page's headings as GitHub does.
func anchors(page string) (names []string) {
	for _, title := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
	}
	return names
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	t.Parallel()
	pages := manual(t)
	for name, page := range pages {
		prose := codeSpan.ReplaceAllString(codeBlock.ReplaceAllString(page, ""), "")
		for _, link := range markdownLink.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link[1], "#")
			target := name
			if file != "" {
				target = path.Join(path.Dir(name), file)
			}
			if _, err := fs.Stat(project, target); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, target)
			} else if anchor != "" && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s links to #%s, which is no heading of %s", name, anchor, target)
			}
		}
		if name != "README.md" && !strings.Contains(pages["README.md"], "]("+name+")") {
			t.Errorf("the README's table of pages lacks %s", name)
		}
	}
}

func TestTheFilesThatTheManualNamesExist(t *testing.T) {
	t.Parallel()
	named := 0
	for name, page := range manual(t) {
		for _, file := range projectPath.FindAllStringSubmatch(page, -1) {
			named++
			if _, err := fs.Stat(project, path.Clean(strings.TrimSuffix(file[1], "..."))); err != nil {
				t.Errorf("%s names %s, which does not exist", name, file[1])
			}
		}
	}
	if named == 0 {
		t.Error("found no paths in the manual")
	}
}
