package resolve

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// AnchorType says what part of a file is cited. Its values are
// validator.AnchorType's.
type AnchorType string

// The types of anchor.
const (
	WholeFile AnchorType = ""
	Header    AnchorType = "header"
	Block     AnchorType = "block"
	Lines     AnchorType = "lines"
	Region    AnchorType = "region"
	Symbol    AnchorType = "symbol"
	ItemLabel AnchorType = "label"
)

// Match is what a fragment cites. The zero value is no match.
type Match struct {
	Found bool
	// Doc is the document that Span lies in: the one that was asked about, or one
	// that it includes.
	Doc  *Document
	Span source.Span
	Type AnchorType
	// Name is that of the anchor, declaration or region, as its own file has it.
	Name string
	// Part is set for an include that takes a part of its file.
	Part *site.Part
	// Aside is the end of the fragment, if that is only a remark.
	Aside string
	// Suggest, if not nil, works out the Suggestion. That is costly, and often not needed.
	Suggest func() string
	// Rivals, when nothing is found, has a fragment for each text that bears the label, or else
	// for each of several headings that hold the words.
	Rivals []string
	// Judgement, if it has a code, is a warning about what was found, or why nothing was.
	Judgement Judgement
}

// Suggestion returns, when nothing is found, a fragment that would be, or "".
func (m Match) Suggestion() string {
	if m.Suggest == nil {
		return ""
	}
	return m.Suggest()
}

// match finds a link's fragment in a file, by the rules of the linking document.
// Anchors come first, and then lines or, off a site, the regions of a Markdown file.
func (s *Snapshot) match(ctx context.Context, from, doc *Document, link *Link) (match Match, err error) {
	lines := citesLines(from.Profile, link)
	if !lines || !showsSource(doc, link) {
		match, err = s.matchAnchor(ctx, from, doc, link)
	}
	switch {
	case match.Found && match.Type == WholeFile:
		match.Span = doc.Whole()
	case match.Found || err != nil:
	case lines:
		match = matchLines(doc, link.Fragment)
	case doc.Index != nil && from.Site == nil:
		if marked, _ := s.matchName(ctx, doc, link.Fragment); marked.Found || marked.Judgement.Code != "" {
			match = marked
		}
	}
	match.Doc = cmp.Or(match.Doc, doc)
	return match, err
}

// showsSource reports whether a link's reader sees the file as plain lines, with no
// other anchors. GitHub shows Markdown so if the query has plain=1.
func showsSource(doc *Document, link *Link) bool {
	return doc.Index == nil || link.Kind.HasLooseFragments() || strings.Contains(link.Query, "plain=1")
}

func (s *Snapshot) matchAnchor(ctx context.Context, from, doc *Document, link *Link) (Match, error) {
	switch {
	case doc.Index == nil:
		return s.matchName(ctx, doc, link.Fragment)
	case s.config.Match != nil:
		return s.config.Match(ctx, doc, link)
	case from.Site == nil && from.IsView():
		return s.matchByPath(ctx, from, doc, link)
	case from.Site == nil:
		return s.matchOffSite(ctx, doc, link)
	}
	return s.matchAssembled(ctx, doc, link)
}

// matchOffSite looks at the file by itself, even if it is also a page. If that
// finds nothing, the ids that its site gives it, or that its imports bring, may count.
func (s *Snapshot) matchOffSite(ctx context.Context, doc *Document, link *Link) (match Match, err error) {
	plain := doc
	if doc.Site != nil {
		if plain, err = s.parsedOffSite(ctx, doc); err != nil {
			return Match{}, ctx.Err()
		}
	}
	match = MatchIn(anchor.Of(plain.Index, plain.Profile.Slugs), plain.Profile.Anchors, link.Fragment, link.Kind)
	isLoneMDX := doc.Site == nil && doc.Index.Has(scan.MDX)
	if match.Found || !doc.FallsBack() && !isLoneMDX {
		return match, nil
	}
	if assembled, err := s.matchAssembled(ctx, doc, link); err != nil || assembled.Found {
		return assembled, err
	}
	return match, nil
}

// matchAssembled looks at a page together with all that it includes.
func (s *Snapshot) matchAssembled(ctx context.Context, page *Document, link *Link) (Match, error) {
	anchors, err := s.assembledAnchors(ctx, page)
	if err != nil {
		return Match{}, err
	}
	return anchors.match(page.Profile.Anchors, link.Fragment, link.Kind), nil
}

// MatchIn applies a profile's anchor rule. A match of the whole page has no span.
func MatchIn(table *anchor.Table, rule flavor.AnchorRule, fragment string, kind scan.LinkKind) Match {
	i, ok := rule.Find(table, fragment, kind)
	switch {
	case ok && table.Anchors[i].Kind == scan.BlockAnchor:
		return Match{Found: true, Span: table.Anchors[i].Target, Type: Block, Name: table.Name(i)}
	case ok:
		return Match{Found: true, Span: table.Anchors[i].Target, Type: Header, Name: table.Name(i)}
	case rule.IsTop != nil && rule.IsTop(fragment):
		return Match{Found: true}
	}
	return Match{Suggest: func() string { return suggestAnchor(table, rule, fragment, kind) }}
}

func suggestAnchor(table *anchor.Table, rule flavor.AnchorRule, fragment string, kind scan.LinkKind) string {
	name, block := strings.CutPrefix(fragment, "^")
	i, ok := table.Similar(name[strings.LastIndexByte(name, '#')+1:], block)
	if !ok && strings.Contains(name, "#") {
		i, ok = table.Similar(name, false) // The "#" may be the heading's own.
	}
	if !ok && !block {
		i, ok = table.First(name, anchor.ByFoldedBlock) // The caret was left out.
	}
	if !ok {
		return ""
	}
	fragment = rule.Spell(table, i, kind)
	if _, ok := rule.Find(table, fragment, kind); !ok {
		return ""
	}
	return fragment
}

// Find returns what a fragment that a person typed cites. Lines and labels can be
// cited in every flavour, and an empty fragment is the whole file.
// The fragment may be percent-encoded.
func (s *Snapshot) Find(ctx context.Context, doc *Document, fragment string) (Match, error) {
	match, err := s.find(ctx, doc, fragment)
	if decoded := scan.PercentDecode(fragment); err == nil && !match.Found && decoded != fragment {
		return s.find(ctx, doc, decoded)
	}
	return match, err
}

func (s *Snapshot) find(ctx context.Context, doc *Document, fragment string) (Match, error) {
	if fragment == "" {
		return Match{Found: true, Doc: doc, Span: doc.Whole()}, nil
	}
	link := &Link{Fragment: fragment}
	match, err := s.match(ctx, doc, doc, link)
	if err != nil || match.isSettled() {
		return match, err
	}
	if doc.FallsBack() {
		if other, err := s.match(ctx, doc.OffSite(), doc, link); err != nil || other.Found {
			return other, err
		}
	}
	if lines := matchLines(doc, fragment); lines.Found {
		return lines, nil
	}
	return orByLabel(match, doc, fragment), nil
}

// FragmentFor returns the shortest fragment that finds one of a page's headings, or "".
// If the heading's own name finds another, it puts the headings above it first, as in a#b.
func (s *Snapshot) FragmentFor(ctx context.Context, page *Document, anchors *PageAnchors, heading int) (string, error) {
	wanted := Segment{anchors.Home(page, heading), anchors.Anchors[heading].Target}
	fragment := ""
	for _, i := range slices.AppendSeq([]int{heading}, anchors.Ancestors(heading)) {
		name := page.Profile.Anchors.Spell(anchors.Table, i, scan.MarkdownLink)
		fragment = strings.TrimSuffix(name+"#"+fragment, "#")
		match, err := s.Find(ctx, page, fragment)
		if err != nil || match.Found && (Segment{match.Doc, match.Span}) == wanted {
			return fragment, err
		}
	}
	return "", ctx.Err()
}

// WrittenType tells an anchor's type from its spelling alone.
func WrittenType(fragment string) AnchorType {
	if _, _, ok := parseLines(fragment); ok {
		return Lines
	}
	if strings.HasPrefix(fragment, "^") {
		return Block
	}
	return Header
}
