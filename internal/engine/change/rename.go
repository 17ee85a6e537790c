package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// renaming is the change of one heading's title, or of one block's id.
type renaming struct {
	doc *resolve.Document
	old *scan.Anchor
	// title is the part of the old name that is replaced, and span is where that stands in the text.
	title, span source.Span
	text        string
	// renamed is the anchor with its new name, once there is a plan.
	renamed *scan.Anchor
}

// Rename plans to give a heading another title, or a block another id. The target is
// what the fragment has found.
func Rename(
	ctx context.Context, s *resolve.Snapshot, target resolve.Target, fragment, text string, options Options,
) (*Plan, error) {
	r, err := newRenaming(target, fragment, text)
	if err != nil {
		return nil, err
	}
	p, groups, err := r.plan(ctx, s, "", options)
	if err != nil {
		return nil, err
	}
	if lost := p.countLostToGitHub(); lost > 0 {
		// The site and GitHub give the title different ids. An HTML anchor gives the site GitHub's too.
		anchored, more, err := r.plan(ctx, s, `<a id="`+r.idOnGitHub(ctx, p)+`"></a>`, options)
		if err == nil && anchored.countLostToGitHub() < lost {
			p, groups = anchored, more
		}
	}
	if !options.FindLeftovers {
		return p, ctx.Err()
	}
	gone := r.lostFragments(ctx, p)
	if len(gone) == 0 {
		return p, ctx.Err()
	}
	return p, p.findLeftovers(ctx, groups, p.oldNamesOfAnchor(ctx, r.doc, gone))
}

func newRenaming(target resolve.Target, fragment, text string) (*renaming, error) {
	doc := target.Doc
	old, err := anchorOf(target, fragment)
	if err != nil {
		return nil, err
	}
	text = strings.TrimSpace(text)
	if !utf8.ValidString(text) || strings.ContainsFunc(text, isInvisible) {
		return nil, fmt.Errorf("%q is not valid UTF-8, or has a control character", text)
	}
	if old.Kind == scan.BlockAnchor {
		text = strings.TrimPrefix(text, "^")
	}
	if startsWithHeadingMarks(text, old.Level) {
		const format = `%q starts like a heading: give its text alone, or write \# for a "#" that belongs to it`
		return nil, fmt.Errorf(format, text)
	}
	title := titleOf(doc, old)
	span, ok := titleSpan(doc, old)
	if !ok {
		return nil, errors.New("a heading of several lines cannot be renamed")
	}
	return &renaming{doc: doc, old: old, title: title, span: span, text: text}, nil
}

// plan writes the new name, and then an HTML anchor that may be "". It also returns the links that it keeps.
func (r *renaming) plan(
	ctx context.Context, s *resolve.Snapshot, tag string, options Options,
) (*Plan, []*resolve.Group, error) {
	p := newPlan(s)
	p.Files.add(r.doc, source.Edit{Span: r.span, Text: r.text + tag})
	newName := r.old.Name[:r.title.Start] + r.text + tag + r.old.Name[r.title.End:]
	renamed, err := checkName(ctx, p.planned(), r.doc, r.old, newName)
	if err != nil || r.text == "" {
		return nil, nil, cmp.Or(err, errors.New("the new name is empty"))
	}
	r.renamed = renamed
	swept, err := sweepAround(ctx, s, r.doc)
	if err != nil {
		return nil, nil, err
	}
	groups, err := p.linksToKeep(ctx, swept, r.doc.Path)
	if err != nil {
		return nil, nil, err
	}
	for _, g := range groups {
		if g.Doc.Path == r.doc.Path { // Links in the old title go with it.
			isInTitle := func(c resolve.Citation) bool { return r.span.Contains(c.Link.Span) }
			g.Citations = slices.DeleteFunc(g.Citations, isInTitle)
		}
	}
	if options.Relabel && r.old.Kind == scan.HeadingAnchor {
		if err := r.relabel(ctx, p, groups); err != nil {
			return nil, nil, err
		}
	}
	return p, groups, p.complete(ctx, groups)
}

func (p *Plan) countLostToGitHub() (count int) {
	for _, finding := range p.Findings {
		if finding.Code == resolve.BrokenOnGitHub {
			count++
		}
	}
	return count
}

// idOnGitHub returns the id that GitHub gives the heading after a plan.
func (r *renaming) idOnGitHub(ctx context.Context, p *Plan) string {
	after, err := p.planned().Counterpart(ctx, r.doc, &p.Moves)
	if err != nil {
		return ""
	}
	table := anchor.Of(after.Index, flavor.GitHub.Slugs)
	at := p.Files[r.doc.Path].shift()(r.old.At)
	i := slices.IndexFunc(table.Anchors, func(a scan.Anchor) bool { return a.Kind == r.old.Kind && a.At == at })
	if i < 0 {
		return ""
	}
	return flavor.GitHub.Anchors.Spell(table, i, scan.MarkdownLink)
}

// lostFragments returns the fragments that name the anchor now, and will not after a plan.
func (r *renaming) lostFragments(ctx context.Context, p *Plan) []string {
	at := aim{file: r.doc.Path}
	at.first, at.last = r.doc.Lines().Range(r.old.Target)
	planned := p.planned()
	after, err := planned.Counterpart(ctx, r.doc, &p.Moves)
	if err != nil {
		return nil
	}
	kept := anchorNames(ctx, planned, after, after, new(resolve.Link), at)
	before := anchorNames(ctx, p.now, r.doc, r.doc, new(resolve.Link), at)
	return slices.DeleteFunc(before, func(name string) bool { return slices.Contains(kept, name) })
}

// isInvisible reports whether a character is a control, other than white space.
func isInvisible(c rune) bool { return unicode.IsControl(c) && !unicode.IsSpace(c) }

// sweepAround returns a document's own file, and the files that may cite it.
func sweepAround(ctx context.Context, s *resolve.Snapshot, doc *resolve.Document) ([]tree.Swept, error) {
	swept, err := s.SweepCiters(ctx, doc.Entry())
	swept = slices.DeleteFunc(swept, func(file tree.Swept) bool { return file.Real == doc.Path })
	return append(swept, tree.Swept{Entry: tree.Entry{Path: doc.Path, Real: doc.Path}, Named: true}), err
}
