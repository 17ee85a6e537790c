package resolve

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Citation is a link, the document that holds it, and its verdict.
type Citation struct {
	// File is the name under which From is reported, which may be that of a symlink.
	File    string
	From    *Document
	Link    Link
	Verdict Verdict
	// Shared is set if several pages may read the link, each from its own place.
	Shared bool
}

// Finding returns the verdict with the link's position.
func (c *Citation) Finding() Finding {
	finding := c.Verdict.At(c.File, &c.Link)
	finding.Citation = c
	return finding
}

// Group is the citations of one segment, in the order of the text.
type Group struct {
	Segment
	File      string // as in Citation
	Citations []Citation
}

// Collection is the links of some files, with the verdicts of Judge.
type Collection struct {
	// Groups has each file, followed by the parts of other files that it includes.
	// A part that several pages include stands once for each.
	Groups []*Group
	// Read has the files that were read by themselves.
	Read []tree.Entry
	// Findings is about whole files, such as those that could not be read.
	Findings []Finding
	// Tallies stands for the files that Skim has let go of, which have no group.
	Tallies []*Tally

	isUnsorted bool // CollectEntries has added groups
}

// Collect returns the links of some roles in the swept files, in the files that
// agents' instructions import, and in the parts that pages include.
//
// Text that is published only as a part of other pages is judged as such a part,
// and not where it stands.
func (s *Snapshot) Collect(
	ctx context.Context, swept []tree.Swept, options ReadOptions, roles Role,
) (*Collection, error) {
	docs, findings, err := s.ReadAll(ctx, swept, options)
	if err != nil {
		return nil, err
	}
	var files []*Group
	for i, doc := range docs {
		if doc != nil {
			files = append(files, &Group{Segment: doc.All(), File: swept[i].Path})
		}
	}
	return s.collect(ctx, s.withImports(ctx, files), findings, roles)
}

// collect fills the groups of whole files, and adds those of included parts.
func (s *Snapshot) collect(ctx context.Context, files []*Group, findings []Finding, roles Role) (*Collection, error) {
	parts := make([][]*Group, len(files))
	err := parallel.Each(ctx, len(files), func(i int) error {
		included, err := s.partsOf(ctx, files[i].Doc)
		if err != nil {
			return err
		}
		parts[i] = groupsOf(included)
		return s.fill(ctx, roles, append([]*Group{files[i]}, parts[i]...))
	})
	if err != nil {
		return nil, err
	}
	covered := coverage{}
	covered.add(slices.Concat(parts...))
	for i, file := range files {
		if covered[file.Doc.Path] != nil || !s.hasFindings(file) || file.Doc.IsPublished(ctx) {
			continue
		}
		// Its faults may be none in the pages that include it, which were not swept.
		hosted, err := s.hostedPartsOf(ctx, file.Doc.Entry())
		if err != nil {
			return nil, err
		}
		groups := groupsOf(hosted)
		if err := s.fill(ctx, roles, groups); err != nil {
			return nil, err
		}
		covered.add(groups)
		parts[i] = append(parts[i], groups...)
	}
	collection := &Collection{Findings: findings}
	for i, file := range files {
		covered.apply(ctx, file)
		collection.Groups = append(append(collection.Groups, file), parts[i]...)
		collection.Read = append(collection.Read, file.Doc.Entry())
	}
	return collection, ctx.Err()
}

func groupsOf(parts []Segment) (groups []*Group) {
	for _, part := range parts {
		groups = append(groups, &Group{Segment: part, File: part.Doc.Path})
	}
	return groups
}

// fill finds and judges the links of the groups.
func (s *Snapshot) fill(ctx context.Context, roles Role, groups []*Group) error {
	for _, g := range groups {
		g.Citations = make([]Citation, 0, g.expectedLinks(roles))
		err := s.EachLink(ctx, g.Segment, roles, func(link *Link) error {
			verdict, err := s.Judge(ctx, g.Doc, link)
			c := Citation{File: g.File, From: g.Doc, Link: *link, Verdict: verdict, Shared: g.Doc.Host != nil}
			g.Citations = append(g.Citations, c)
			return err
		})
		if err != nil {
			return err
		}
		source.SortBy(g.Citations, func(c *Citation) int { return c.Link.Start })
	}
	return nil
}

func (s *Snapshot) hasFindings(g *Group) bool {
	for i := range g.Citations {
		if c := &g.Citations[i]; s.weigh(c.From, &c.Link, c.Verdict).Code != "" {
			return true
		}
	}
	return false
}

// coverage has, by real path, the spans of a file that pages include.
type coverage map[string]map[source.Span]bool

func (c coverage) add(parts []*Group) {
	for _, part := range parts {
		if c[part.Doc.Path] == nil {
			c[part.Doc.Path] = map[source.Span]bool{}
		}
		c[part.Doc.Path][part.Span] = true
	}
}

// apply drops those links of a whole file that pages include. If the file is a
// page itself, it marks them as shared instead.
func (c coverage) apply(ctx context.Context, file *Group) {
	if c[file.Doc.Path] == nil {
		return
	}
	spans := slices.SortedFunc(maps.Keys(c[file.Doc.Path]), func(a, b source.Span) int { return a.Start - b.Start })
	for i := 1; i < len(spans); i++ {
		spans[i].End = max(spans[i].End, spans[i-1].End) // Now only the last span to start need be tried.
	}
	for i := range file.Citations {
		start := file.Citations[i].Link.Start
		_, after := source.StartingIn(spans, source.Span{End: start + 1})
		file.Citations[i].Shared = after > 0 && start < spans[after-1].End
	}
	if !file.Doc.IsPublished(ctx) {
		file.Citations = slices.DeleteFunc(file.Citations, func(c Citation) bool { return c.Shared })
	}
}

// Merge returns one citation for each link, by file and then by position, with its
// verdict as Check gives it. Where pages disagree about a link, the worst verdict
// stands. Merge changes the collection's verdicts, so call it once.
func (s *Snapshot) Merge(collection *Collection) []*Citation {
	type position struct {
		path               string
		start, destination int
		isNearMiss         bool
	}
	var merged []*Citation
	shared := map[position]*Citation{}
	for _, g := range collection.Groups {
		for i := range g.Citations {
			c := &g.Citations[i]
			c.Verdict = s.weigh(c.From, &c.Link, c.Verdict)
			if !c.Shared {
				merged = append(merged, c)
				continue
			}
			at := position{g.Doc.Path, c.Link.Start, c.Link.Destination.Start, c.Link.Role.Has(NearMisses)}
			if other := shared[at]; other == nil || c.outranks(other) {
				shared[at] = c
			}
		}
	}
	if len(shared) > 0 || collection.isUnsorted {
		merged = slices.AppendSeq(merged, maps.Values(shared))
		slices.SortStableFunc(merged, byPosition)
	}
	return merged
}

// outranks reports whether c says more than another citation of the same link. Of
// equal verdicts, that as a part of a page says more, since it names the page.
func (c *Citation) outranks(other *Citation) bool {
	if c.Verdict.Status == other.Verdict.Status {
		return c.From.Host != nil && other.From.Host == nil
	}
	bestFirst := []Status{Valid, Unchecked, Warning, Error}
	return slices.Index(bestFirst, c.Verdict.Status) > slices.Index(bestFirst, other.Verdict.Status)
}

func byPosition(a, b *Citation) int {
	return cmp.Or(
		strings.Compare(a.File, b.File),
		a.Link.Start-b.Link.Start,
		a.Link.Destination.Start-b.Link.Destination.Start,
	)
}
