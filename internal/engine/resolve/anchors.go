package resolve

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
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
)

// Match is what a fragment cites. The zero value is no match.
type Match struct {
	Found bool
	// Doc is the document that Span is of: the one that was asked about, or one
	// that it includes.
	Doc  *Document
	Span source.Span
	Type AnchorType
	// Suggestion, when nothing is found, is a fragment that would be.
	Suggestion string
	// Judgement, if it has a code, is a warning about what was found, or why nothing was.
	Judgement Judgement
}

// match finds a link's fragment in a file, by the rule of the linking document.
func (s *Snapshot) match(ctx context.Context, from, doc *Document, link *Link) (match Match, err error) {
	lines := citesLines(from.Profile, link)
	switch {
	case lines && (doc.Index == nil || link.Kind == scan.PathLink):
	case lines && strings.Contains(link.Query, "plain=1"): // GitHub's source view has no other anchors.
	case doc.Index == nil:
		match, err = s.matchName(ctx, doc, link.Fragment)
	case s.config.Match != nil:
		match, err = s.config.Match(ctx, doc, link)
	case from.Site == nil:
		match, err = s.matchOffSite(ctx, doc, link)
	default:
		match, err = s.matchAssembled(ctx, doc, link)
	}
	if !match.Found && !lines && doc.Index != nil && from.Site == nil && err == nil {
		if marked, _ := s.matchName(ctx, doc, link.Fragment); marked.Found || marked.Judgement.Code != "" {
			match = marked
		}
	}
	if !match.Found && lines {
		match = matchLines(doc, link.Fragment)
	} else if match.Found && match.Type == WholeFile {
		match.Span = doc.Whole()
	}
	match.Doc = cmp.Or(match.Doc, doc)
	return match, err
}

// matchOffSite reads a file as its own, even if it is also a page. Only where
// that finds nothing may its site, or its includes, have a say.
func (s *Snapshot) matchOffSite(ctx context.Context, doc *Document, link *Link) (match Match, err error) {
	plain := doc
	if doc.Site != nil {
		if plain, err = s.offSite(ctx, doc); err != nil {
			return Match{}, ctx.Err()
		}
	}
	match = MatchIn(anchor.Of(plain.Index, plain.Profile.Slugs), plain.Profile.Anchors, link.Fragment, link.Kind)
	if match.Found || !doc.FallsBack() && (doc.Site != nil || !doc.Index.Has(scan.MDX)) {
		return match, nil
	}
	if assembled, err := s.matchAssembled(ctx, doc, link); err != nil || assembled.Found {
		return assembled, err
	}
	return match, nil
}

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
		return Match{Found: true, Span: table.Anchors[i].Target, Type: Block}
	case ok:
		return Match{Found: true, Span: table.Anchors[i].Target, Type: Header}
	case rule.IsTop != nil && rule.IsTop(fragment):
		return Match{Found: true}
	}
	return Match{Suggestion: suggestAnchor(table, rule, fragment, kind)}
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

// Find returns what a fragment that a person typed cites. Lines can be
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
	if err != nil || match.Found || match.Judgement.Code != "" {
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
	return match, nil
}

// FragmentFor returns the shortest fragment that finds one of a page's headings, or "".
func (s *Snapshot) FragmentFor(ctx context.Context, page *Document, anchors *PageAnchors, heading int) (string, error) {
	fragment := ""
	for _, i := range slices.AppendSeq([]int{heading}, anchors.Ancestors(heading)) {
		fragment = strings.TrimSuffix(page.Profile.Anchors.Spell(anchors.Table, i, scan.MarkdownLink)+"#"+fragment, "#")
		match, err := s.Find(ctx, page, fragment)
		if err != nil || match.Found && match.Doc == anchors.Home(page, heading) && match.Span == anchors.Anchors[heading].Target {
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
