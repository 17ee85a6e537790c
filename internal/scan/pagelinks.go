package scan

import (
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/memo"
)

var (
	pageLinkKey = memo.Regexp(`(?m)^(?:hero|prev|next|banner):`)
	bannerLink  = memo.Regexp(`\bhref=\\?["']+([^"'\\\s]+)`)
)

// scanPageLinks records what Starlight takes from front matter: the links to the previous
// and the next page, those of the hero and the banner, and the hero's picture.
func (s *scanner) scanPageLinks() {
	front := s.FrontMatter
	if !s.Has(PageLinks) || front.TOML || len(front.text) > maxMetadata || !pageLinkKey().MatchString(front.text) {
		return
	}
	values, _ := data.Config(".yaml", front.text, nil) // Front matter that does not parse has no links.
	var links []Link
	add := func(at Span, kind LinkKind) {
		at = Span{Start: front.Body.Start + at.Start, End: front.Body.Start + at.End}
		links = append(links, Link{Span: at, Text: at, Destination: at, Kind: kind, Embed: kind == ModuleLink})
	}
	addValue := func(value *data.Value, kind LinkKind) {
		if value.String() != "" && value.Place != nil {
			add(value.Place.Span, kind)
		}
	}
	addValue(values.Get("prev", "link"), RouteLink)
	addValue(values.Get("next", "link"), RouteLink)
	for _, action := range values.Get("hero", "actions").List() {
		addValue(action.Get("link"), RouteLink)
	}
	for _, key := range []string{"file", "dark", "light"} {
		addValue(values.Get("hero", "image", key), ModuleLink)
	}
	for name, entry := range front.entries() {
		if name != "banner" {
			continue
		}
		start := strings.Index(front.text, entry)
		for _, found := range bannerLink().FindAllStringSubmatchIndex(entry, -1) {
			add(Span{Start: start + found[2], End: start + found[3]}, RouteLink)
		}
		break
	}

	s.block = None
	for _, link := range links {
		s.addLink(link, IsExternal(link.Of(s.Text)))
	}
	// Links in quotes may have been found already, and an alias of YAML repeats its value.
	slices.SortStableFunc(s.Links, func(a, b Link) int { return a.Start - b.Start })
	s.Links = slices.CompactFunc(s.Links, func(a, b Link) bool { return a.Span == b.Span })
	s.kept = 0
	s.keepLinks()
}
