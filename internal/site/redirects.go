package site

import (
	"path"
	"strings"
)

// AddHostRedirects reads the "_redirects" file of Netlify and Cloudflare. Where
// a rule leads is the host's affair, so its URLs have no source.
func (t *Table) AddHostRedirects(name string) {
	const maker = "a redirect of the host's"
	file, err := t.files.ReadPath(name)
	if err != nil {
		return
	}
	for line := range strings.Lines(file.Text) {
		rule := strings.Fields(line)
		if len(rule) < 2 || !path.IsAbs(rule[0]) || len(rule) > 2 && strings.HasPrefix(rule[2], "4") {
			continue
		}
		switch wild := strings.IndexAny(rule[0], "*:"); {
		case wild < 0:
			t.AddMade(maker, rule[0], Folder(rule[0]))
		case wild > len("/"): // One for all URLs leads to a page that says "not found".
			t.Open(rule[0][:wild], maker)
		}
	}
}
