package chunk

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/passage"
	"github.com/mdpluck/mdpluck/extractor/internal/prose"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// document is a text with the cuts that its structure offers.
type document struct {
	text  string
	lines source.Lines
	// body is what the chunks cover. It starts at a line, and has no blank lines around it.
	body source.Span
	// cuts lie within body, at the starts of lines that are not blank, in source order.
	cuts     []cut
	markdown *scan.Index // nil for other files
	isProse  bool
	// overLimit is the reason why the text could not be parsed, or nil.
	overLimit error
}

// openDocument finds the structure of a file. One that is over the limits of its parser
// has none, and is cut as plain text.
func openDocument(
	ctx context.Context, snapshot *validator.Snapshot, file passage.File, allowSecrets bool,
) (*document, error) {
	engine := (*resolve.Snapshot)(snapshot)
	doc, err := engine.Open(ctx, file.Entry, tree.Named.Unless(allowSecrets))
	if errors.Is(err, source.ErrLimit) {
		doc = file.Doc
	} else if err != nil {
		return nil, err
	}
	d := &document{
		text: doc.Text, lines: doc.Lines(), markdown: doc.Index, isProse: prose.IsFile(doc.Path), overLimit: err,
	}
	d.body = doc.Whole()
	if d.markdown != nil {
		d.body.Start = d.markdown.FrontMatter.End
		d.addBlockCuts()
	} else if engine.LanguageOf(doc.Path) != nil {
		names, err := engine.Names(ctx, doc)
		if err != nil {
			return nil, err
		}
		d.addDeclarationCuts(names.All)
		if errors.Is(names.Err, source.ErrLimit) {
			d.overLimit = names.Err
		}
	}
	if d.body = source.Trim(d.text, d.body); d.body.Len() > 0 {
		d.body.Start = d.lines.At(d.body.Start).Start
	}
	d.tidyCuts()
	return d, nil
}

// addBlockCuts adds a cut above each block of Markdown.
func (d *document) addBlockCuts() {
	blocks := d.markdown.Blocks
	depths := make([]int32, len(blocks))
	for i, block := range blocks {
		if block.Parent != scan.None {
			depths[i] = depths[block.Parent] + 1
		}
		l := blockLevel.plus(int(depths[i]))
		if block.Level > 0 && block.Parent == scan.None {
			l = sectionLevel.plus(int(block.Level))
		}
		start := d.lineFrom(block.Start)
		if i > 0 && blocks[i-1].Start >= start {
			continue // It shares its line with its container, which has the better cut.
		}
		c := newCut(d.text, start, l)
		if i > 0 && blocks[i-1].Parent == block.Parent && d.introduces(blocks[i-1], block) {
			c.order = lastResort
		}
		d.cuts = append(d.cuts, c)
	}
}

// introduces reports whether a block says what the next one is about.
func (d *document) introduces(block, next scan.Block) bool {
	if block.Kind == scan.Heading {
		return next.Level == 0 || next.Level > block.Level
	}
	return block.Kind == scan.Paragraph && next.Level == 0 && prose.EndsInColon(block.Of(d.text))
}

// addDeclarationCuts adds a cut above and below each declaration.
func (d *document) addDeclarationCuts(names []resolve.Name) {
	var around []source.Span // Depth would not do: a Go method stands outside its type.
	for _, name := range names {
		if name.Type != resolve.Symbol || len(around) > 0 && name.Span == around[len(around)-1] {
			continue
		}
		for len(around) > 0 && !around[len(around)-1].Contains(name.Span) {
			around = around[:len(around)-1]
		}
		l := sectionLevel.plus(len(around))
		around = append(around, name.Span)
		d.cuts = append(d.cuts, newCut(d.text, d.lineFrom(name.Span.Start), l))
		if !name.Doubtful {
			d.cuts = append(d.cuts, newCut(d.text, d.lineFrom(name.Span.End), l))
		}
	}
}

// lineFrom returns the start of the line that has the first text from an offset on, or
// the end of the file if there is none.
func (d *document) lineFrom(offset int) int {
	rest := strings.TrimLeft(d.text[offset:], " \t\r\n")
	if rest == "" {
		return len(d.text)
	}
	return d.lines.At(len(d.text) - len(rest)).Start
}

// tidyCuts sorts the cuts, and keeps the best at each place within the body.
func (d *document) tidyCuts() {
	d.cuts = slices.DeleteFunc(d.cuts, func(c cut) bool { return int(c.at) <= d.body.Start || int(c.at) >= d.body.End })
	slices.SortFunc(d.cuts, func(a, b cut) int { return cmp.Or(cmp.Compare(a.at, b.at), a.compare(b)) })
	d.cuts = slices.CompactFunc(d.cuts, func(a, b cut) bool { return a.at == b.at })
}
