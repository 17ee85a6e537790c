package site

import (
	"cmp"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/source"
)

// FolderAlias starts a path at the folder of a Docusaurus site.
const FolderAlias = "@site/"

// style is how a path is written and followed, apart from the names in it.
type style struct {
	manner    flavor.Manner
	start     string // "/", an alias such as "@site", or "" if the path is relative
	ending    string // "/", ".html", ".md" for any Markdown, or "" for all else
	language  string // what stands between a page's name and its ending, as ".fr" does
	hasDot    bool   // it starts with "./"
	hasBase   bool   // it starts with the site's base
	hasFolder bool   // it is more than a name
	hasIndex  bool   // it spells out the page of a folder
	climbs    bool   // "../" follows its start
}

func (s *Site) styleOf(name string, manner flavor.Manner) style {
	found := style{
		manner:    manner,
		hasDot:    strings.HasPrefix(name, "./"),
		hasBase:   s.Base != "/" && strings.HasPrefix(name, string(s.Base)),
		hasFolder: strings.Contains(strings.TrimSuffix(name, "/"), "/"),
		hasIndex:  isIndex(name),
	}
	if strings.HasPrefix(name, "/") || strings.HasPrefix(name, "@") {
		alias, rest, _ := strings.Cut(name, "/")
		found.start = cmp.Or(alias, "/")
		found.climbs = strings.HasPrefix(rest, "../")
	}
	switch {
	case strings.HasSuffix(name, "/"):
		found.ending = "/"
	case strings.HasSuffix(name, ".html"):
		found.ending = ".html"
	case source.MayBePage(name):
		found.ending = ".md"
		found.language = path.Ext(TrimExt(name))
	default:
		found.language = strings.TrimSuffix(path.Ext(name), ".")
	}
	return found
}

// isIndex reports whether a path ends in the page of a folder, with its extension or without.
func isIndex(name string) bool { return source.IsFolderPage(strings.TrimPrefix(path.Base(name), "_")) }

// distance is larger the more an author who wrote in one style would mind the other.
func (s style) distance(other style) (distance int) {
	changed := s.manner ^ other.manner
	differences := [...]bool{ // Each outweighs all those before it.
		s.hasFolder != other.hasFolder,
		s.hasDot != other.hasDot,
		s.hasIndex != other.hasIndex,
		s.language != other.language,
		changed.Has(flavor.Searched),
		changed.Has(flavor.AsURL),
		s.hasBase != other.hasBase,
		s.ending != other.ending,
		s.start != other.start,
		other.climbs && !s.climbs,
		s.manner.Has(flavor.OnGitHub) && !other.manner.Has(flavor.OnGitHub),
	}
	for rank, differs := range differences {
		if differs {
			distance += 1 << rank
		}
	}
	return distance
}
