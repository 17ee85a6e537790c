package flavor

import (
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Manner says how much of a link's present spelling a new one keeps.
type Manner uint8

// The manners.
const (
	// AsWritten keeps the author's style, for a link that stays in its file.
	AsWritten Manner = iota
	// Copied is the plainest spelling, for a link that is copied to another file.
	Copied
)

// style is a way to spell a path.
type style struct {
	start start
	bare  bool // without ".md"
	slash bool // with a last "/"
}

type start uint8

const (
	atFolder start = iota // b/c.md
	atDot                 // ./b/c.md
	atRoot                // /a/b/c.md
	atTop                 // the same, from the top of a nested repository
	atName                // a/b/c.md
)

func styleOf(link Lookup, target tree.Entry, manner Manner, byName bool) style {
	s := style{slash: strings.HasSuffix(link.Path, "/")}
	if manner == Copied {
		switch {
		case link.Kind == scan.WikiLink:
			return style{start: atName, bare: true}
		case byName && link.Dir != ".":
			s.start = atDot // A name would start at the root.
		}
		return s
	}
	s.slash, s.bare = s.slash && target.Type.IsDir(), byName && !source.IsMarkdown(link.Path)
	switch {
	case path.IsAbs(link.Path) && byName:
		s.start = atRoot
	case path.IsAbs(link.Path):
		s.start = atTop
	case byName && !tree.IsRelative(link.Path):
		s.start = atName
	case byName || strings.HasPrefix(link.Path, "./"):
		s.start = atDot
	}
	return s
}

func (s style) spell(link Lookup, target string) string {
	name := tree.Relative(link.Dir, target)
	switch {
	case s.start == atRoot:
		name = path.Join("/", target)
	case s.start == atTop && tree.Holds(link.Top, target):
		name = path.Join("/", tree.Relative(link.Top, target))
	case s.start == atName:
		name = target
	case s.start == atDot && !tree.IsRelative(name):
		name = "./" + name
	}
	if s.bare {
		name = strings.TrimSuffix(name, ".md")
	}
	if s.slash && name != "/" {
		name += "/"
	}
	if link.Kind == scan.WikiLink && strings.ContainsAny(name, "#|") {
		return "" // A wikilink has no escapes.
	}
	return scan.Encode(name, link.Kind)
}
