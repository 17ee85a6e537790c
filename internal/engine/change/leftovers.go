package change

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

const (
	// maxLeftoverSize is the size of the largest file that is searched for leftovers.
	maxLeftoverSize = 4 << 20
	// maxLeftovers is how many lines of one file are named.
	maxLeftovers = 50
)

// findLeftovers adds a warning for each line that has an old name outside the links which the plan keeps.
func (p *Plan) findLeftovers(ctx context.Context, groups []*resolve.Group, old *oldNames) error {
	mayBeText := func(entry tree.Entry) bool { return !source.IsMedia(entry.Real) }
	swept, err := p.now.Sweep(ctx, tree.Selection{Hidden: true, Wanted: mayBeText})
	if err != nil {
		return err
	}
	for name := range old.configs { // One may lie in a dot folder that sweeps pass over.
		if entry, err := p.now.Tree().Stat(name); err == nil && !p.now.IsIgnored(name, false) {
			swept = withUnswept(swept, []tree.Swept{{Entry: entry}})
		}
	}
	kept := map[string][]source.Span{}
	for _, g := range groups {
		for i := range g.Citations {
			if c := &g.Citations[i]; c.Verdict.Target.Real != "" {
				kept[g.Doc.Path] = append(kept[g.Doc.Path], c.Link.Destination)
			}
		}
	}
	found := make([][]resolve.Finding, len(swept))
	err = parallel.Each(ctx, len(swept), func(i int) error {
		if file := swept[i]; file.Err == nil {
			found[i] = old.findIn(file.Path, p.searchedText(file.Entry), kept[file.Real])
		}
		return nil
	})
	p.addFindings(p.onOtherLines(slices.Concat(found...)))
	return err
}

// onOtherLines drops the warnings on lines where the plan has named a link that it cannot mend.
func (p *Plan) onOtherLines(warnings []resolve.Finding) []resolve.Finding {
	type line struct {
		file   string
		number int
	}
	named := map[line]bool{}
	for _, f := range p.Findings {
		if f.Code == resolve.NotMended {
			named[line{f.Path, f.Line}] = true
		}
	}
	return slices.DeleteFunc(warnings, func(f resolve.Finding) bool { return named[line{f.Path, f.Line}] })
}

// searchedText returns the text of a file, or "" if it is none to search. The tree keeps
// only Markdown. No text of the file reaches a finding, so its name is guard enough.
func (p *Plan) searchedText(entry tree.Entry) string {
	files := p.now.Tree()
	if files.GuardName(entry, tree.Guarded) != nil {
		return ""
	}
	if entry.IsMarkdown() || p.Files[entry.Real] != nil {
		if file, err := files.Read(entry, tree.Guarded); err == nil {
			return file.Text
		}
		return ""
	}
	opened, err := files.OpenUnguarded(entry)
	if err != nil {
		return ""
	}
	defer func() { _ = opened.Close() }()
	if info, err := opened.Stat(); err != nil || info.Size() > maxLeftoverSize {
		return ""
	}
	raw, _ := io.ReadAll(io.LimitReader(opened, maxLeftoverSize))
	text, _, _ := source.Decode(string(raw)) // A binary file gives "".
	return text
}

// leftover is an old name, and where a text has it.
type leftover struct {
	source.Span
	name string
}

// findIn returns the warnings about one file, less those at some spans.
func (o *oldNames) findIn(file, text string, kept []source.Span) (warnings []resolve.Finding) {
	found := o.leftoversIn(file, text)
	if len(found) == 0 {
		return nil
	}
	byStart := func(a, b source.Span) int { return a.Start - b.Start }
	slices.SortFunc(kept, byStart)
	slices.SortFunc(found, func(a, b leftover) int { return byStart(a.Span, b.Span) })
	cursor := source.Cursor{Lines: source.NewLines(text)}
	for _, at := range found {
		if _, before := source.StartingIn(kept, source.Span{End: at.End}); before > 0 && at.Start < kept[before-1].End {
			continue
		}
		warning := resolve.Finding{Path: file}
		warning.Line, warning.Column = cursor.At(at.Start)
		warning.Status, warning.Code = resolve.Warning, resolve.Leftover
		warning.Message = "This may still mean " + at.name + ", and is not edited"
		if len(warnings) == 0 || warnings[len(warnings)-1].Line != warning.Line {
			warnings = append(warnings, warning)
		}
	}
	if more := len(warnings) - maxLeftovers; more > 0 {
		warnings = warnings[:maxLeftovers]
		warnings[maxLeftovers-1].Message += fmt.Sprintf(" (and %d more lines like it)", more)
	}
	return warnings
}

// mayBeIn rules out most texts at little cost, if there are only a few names.
func (o *oldNames) mayBeIn(text string) bool {
	const maxSearches = 32
	if len(o.lastSteps) > maxSearches {
		return true
	}
	for step := range o.lastSteps {
		// Only the first word of a name is the same in every spelling.
		if strings.Contains(text, step[:strings.IndexFunc(step+".", endsWord)]) {
			return true
		}
	}
	return false
}

func (o *oldNames) leftoversIn(file, text string) (found []leftover) {
	if !o.mayBeIn(text) {
		return nil
	}
	for at := 0; ; {
		skipped := strings.IndexFunc(text[at:], isInName)
		if skipped < 0 {
			break
		}
		word := source.Span{Start: at + skipped, End: len(text)}
		if n := strings.IndexFunc(text[word.Start:], endsName); n >= 0 {
			word.End = word.Start + n
		}
		isQuoted := word.Start > 0 && word.End < len(text) && text[word.Start-1] == text[word.End] &&
			strings.IndexByte("\"'`", text[word.End]) >= 0
		if name := o.meantBy(word.Of(text), file, isQuoted); name != "" {
			found = append(found, leftover{word, name})
		}
		at = word.End
	}
	return append(found, o.spaced.findIn(text)...)
}

// isInName reports whether a character continues a path or an address in any text.
func isInName(c rune) bool {
	switch c {
	case '/', '\\', '.', '_', '-', '~', '%', '+', '@', '#':
		return true
	}
	return unicode.IsLetter(c) || unicode.IsDigit(c) || c > unicode.MaxASCII && unicode.IsMark(c)
}

func endsName(c rune) bool { return !isInName(c) }
