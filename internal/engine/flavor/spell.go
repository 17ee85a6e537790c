package flavor

import (
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// style is a way to spell a path.
type style struct {
	start       start
	dropsMD     bool // it has no ".md"
	endsInSlash bool
}

// start is where a path starts. The examples are for a link in folder a to a/b/c.md.
type start uint8

const (
	atFolder start = iota // b/c.md
	atDot                 // ./b/c.md
	atRoot                // /a/b/c.md
	atTop                 // /b/c.md, if a is the top of a nested repository
	atName                // a/b/c.md
)

// styleOf returns the style for a link's new path. byName says that it is looked up as
// the name of a note.
func styleOf(link Lookup, target tree.Entry, manner Manner, byName bool) style {
	s := style{endsInSlash: strings.HasSuffix(link.Path, "/")}
	if manner == Copied {
		switch {
		case link.Kind == scan.WikiLink:
			return style{start: atName, dropsMD: true}
		case byName && link.Dir != ".":
			s.start = atDot // Without "./", a name would be looked up from the root.
		}
		return s
	}
	s.endsInSlash = s.endsInSlash && target.Type.IsDir()
	s.dropsMD = byName && !source.IsMarkdown(link.Path)
	switch {
	case path.IsAbs(link.Path) && byName:
		s.start = atRoot
	case path.IsAbs(link.Path):
		s.start = atTop
	case byName && !tree.IsRelative(link.Path):
		s.start = atName
	case byName || strings.HasPrefix(link.Path, "./"):
		s.start = atDot
	case link.Kind.IsDirective() && tree.IsRelative(link.Path):
		s.start = atDot // Without "./", a bundler would look for a package.
	}
	return s
}

// spell returns the encoded path from a link to a target, or "" if the link cannot hold it.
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
	if s.dropsMD {
		name = strings.TrimSuffix(name, ".md")
	}
	if s.endsInSlash && name != "/" {
		name += "/"
	}
	if link.Kind == scan.WikiLink && strings.ContainsAny(name, "#|") {
		return "" // A wikilink has no escapes.
	}
	return scan.Encode(name, link.Kind)
}
