package resolve

import (
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Address is an external address at the place where it is written.
type Address struct {
	Line, Column int
	URL          string
}

// Addresses returns the external addresses of a Markdown document, in order. One in a link
// definition stands once, however many links use it. Own addresses that count as links are left out.
func (s *Snapshot) Addresses(ctx context.Context, d *Document) (addresses []Address, err error) {
	links, err := d.Index.ExternalLinks()
	if err != nil {
		return nil, err
	}
	isLocal := map[source.Span]bool{} // by destination
	err = ownAddresses{Ordinary | Unused}.Find(ctx, s, d.All(), func(link *Link) error {
		isLocal[link.Destination] = true
		return nil
	})
	links = slices.Clone(links)
	for _, definition := range d.Index.Definitions {
		if scan.IsExternal(definition.Destination.Of(d.Text)) {
			links = append(links, scan.Link{Destination: definition.Destination})
		}
	}
	slices.SortStableFunc(links, func(a, b scan.Link) int { return a.Destination.Start - b.Destination.Start })
	links = slices.CompactFunc(links, func(a, b scan.Link) bool { return a.Destination == b.Destination })
	cursor := source.Cursor{Lines: d.Lines()}
	for i := range links {
		if url := d.Index.URL(&links[i]); leadsElsewhere(url) && !isLocal[links[i].Destination] {
			line, column := cursor.At(links[i].Destination.Start)
			addresses = append(addresses, Address{line, column, url})
		}
	}
	return addresses, err
}

// leadsElsewhere is false for a URL that holds its own content, that is local after all, or
// that a build has yet to fill in.
func leadsElsewhere(url string) bool {
	scheme, _, _ := strings.Cut(url, ":")
	return !slices.Contains([]string{"data", "javascript", "pathname"}, strings.ToLower(scheme)) && !IsTemplate(url)
}
