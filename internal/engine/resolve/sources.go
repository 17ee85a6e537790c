package resolve

import (
	"context"

	"github.com/mdpluck/mdpluck/internal/source"
)

// Role says what a link is to the reader of its file. Roles combine as bits, so
// that a caller can ask for several.
type Role uint8

// The roles.
const (
	// Ordinary is a link that a reader can follow, with its destination in its own file.
	Ordinary Role = 1 << iota
	// Borrowing is a reference link whose label is defined by another file of its
	// page, or perhaps by a plugin.
	Borrowing
	// Malformed would be a link, but bare spaces in its destination make it text.
	Malformed
	// Undefined would be a reference link, but its label has no definition.
	Undefined
	// Unused is a destination that no reader follows: a definition that no link of its
	// file uses, or MDX's import of code.
	Unused
)

// The roles that each job works on.
const (
	// Followable links are counted by a check, and taken by an extraction.
	Followable = Ordinary | Borrowing
	// NearMisses are text that was meant as a link. A check warns of them.
	NearMisses = Malformed | Undefined
	// Rewritable links have their destination in their own file. A move mends them.
	Rewritable = Ordinary | Malformed | Unused
	// Citing links name a file. They are its backlinks.
	Citing = Followable | Rewritable
)

// Has reports whether the role is one of some roles.
func (r Role) Has(roles Role) bool { return r&roles != 0 }

// Source finds the links of one syntax, and respells them. Every job gets its links
// from the sources, so a new one needs only a line in the table below.
type Source interface {
	// Find calls visit for each link that starts in a segment, in order. The link is
	// valid only during the call. Find stops at the first error, and returns it.
	Find(ctx context.Context, s *Snapshot, in Segment, visit func(*Link) error) error
	// Respell returns the edit that makes a link of the document have the destination
	// link.Written. It fails if the syntax cannot hold that destination.
	Respell(doc *Document, link *Link) (edit source.Edit, ok bool)
}

var sources = []struct {
	Source
	role Role
}{
	{scannedLinks{}, Ordinary},
	{customLinks{}, Ordinary},
	{ownAddresses{Ordinary}, Ordinary},
	{borrowingLinks{}, Borrowing},
	{malformedLinks{}, Malformed},
	{undefinedLabels{}, Undefined},
	{unusedDefinitions{}, Unused},
	{ownAddresses{Unused}, Unused},
	{importedCode{}, Unused},
	{configEntries{}, Ordinary},
}

// EachLink calls visit for the links of some roles in a segment of a Markdown
// document or a config, one source after another. The link is valid only during the call.
func (s *Snapshot) EachLink(ctx context.Context, in Segment, roles Role, visit func(*Link) error) error {
	for _, entry := range sources {
		if _, readsConfigs := entry.Source.(configEntries); !entry.role.Has(roles) || readsConfigs != in.Doc.IsConfig {
			continue
		}
		err := entry.Find(ctx, s, in, func(link *Link) error {
			link.Role = entry.role
			link.source = entry.Source
			return visit(link)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// LinksIn returns the links that EachLink visits, in the order of the text.
func (s *Snapshot) LinksIn(ctx context.Context, in Segment, roles Role) ([]Link, error) {
	links := make([]Link, 0, in.expectedLinks(roles))
	err := s.EachLink(ctx, in, roles, func(link *Link) error {
		links = append(links, *link)
		return nil
	})
	source.SortBy(links, func(link *Link) int { return link.Start })
	return links, err
}

// expectedLinks is a good capacity for a list of the segment's links.
func (g Segment) expectedLinks(roles Role) int {
	if !Ordinary.Has(roles) {
		return 0
	}
	from, to := source.StartingIn(g.Doc.Index.Links, g.Span)
	return to - from
}

// Respell returns the edit that gives a link from EachLink the destination that it
// now has; see Link.With. It fails if the link's syntax cannot hold that.
func (d *Document) Respell(link *Link) (edit source.Edit, ok bool) {
	return link.source.Respell(d, link)
}
