package flavor

import (
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Manner says what a new spelling of a link keeps of the present one. The values
// from OnGitHub on are for sites, where a path's text does not show how it is
// followed. They combine as bits, and add to AsWritten.
type Manner uint8

const (
	// AsWritten keeps the author's style, for a link that stays in its file.
	AsWritten Manner = 0
	// Copied is the plainest spelling, for a link that is copied to another file.
	Copied Manner = 1 << iota
	// OnGitHub is a path that leads to the same file on GitHub.
	OnGitHub
	// AsURL is a path that the generator leaves to the browser.
	AsURL
	// Searched is a path that starts with a name, and is found in a folder other than
	// the link's own, such as the top of the content.
	Searched
)

// Has reports whether the manner has any of some bits.
func (m Manner) Has(bits Manner) bool { return m&bits != 0 }

// MannerOf returns the way in which a link has come to its landing.
func MannerOf(files *tree.Tree, link Lookup, landing Landing) (manner Manner) {
	if leadsThereOnGitHub(files, link, landing.Entry) {
		manner |= OnGitHub
	}
	startsWithName := !path.IsAbs(link.Path) && !tree.IsRelative(link.Path)
	startsAt := func(dir string) bool {
		stem := strings.TrimSuffix(link.Path, path.Ext(link.Path))
		return strings.HasPrefix(source.Fold(landing.Path), source.Fold(path.Join(dir, stem)))
	}
	switch {
	case landing.ByURL:
		manner |= AsURL
	case startsWithName && !startsAt(link.Dir) && !startsAt(path.Dir(link.Page)):
		manner |= Searched
	}
	return manner
}

func leadsThereOnGitHub(files *tree.Tree, link Lookup, target tree.Entry) bool {
	if link.Kind != scan.MarkdownLink && link.Kind != scan.HTMLLink {
		return false
	}
	if link.Path == "" {
		return true
	}
	entry, err := files.Stat(link.FromFolder())
	if err == nil && entry.Type.IsDir() && !target.Type.IsDir() {
		readme, ok := files.Readme(entry.Real)
		return ok && readme == target.Real
	}
	return err == nil && entry.Real == target.Real
}
