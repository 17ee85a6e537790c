package quote

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// codeLines splits code into lines, without the markers of regions and the common indent.
func codeLines(text string) []string {
	lines := slices.DeleteFunc(source.SplitLines(text), region.IsMarker)
	indent := ""
	if first := slices.IndexFunc(lines, func(line string) bool { return !source.IsBlank(line) }); first >= 0 {
		indent = strings.TrimSuffix(lines[first], strings.TrimLeft(lines[first], " \t"))
	}
	for _, line := range lines {
		for !source.IsBlank(line) && !strings.HasPrefix(line, indent) {
			indent = indent[:len(indent)-1]
		}
	}
	for i, line := range lines {
		lines[i] = line[min(len(line), len(indent)):]
	}
	return lines
}

// markdownLines returns the lines of a Markdown target, edited to stand alone. Quotes inside
// it lose their markers, so that they are synced only in their own file.
func markdownLines(w *excerpt.Writer, doc *excerpt.Document, target resolve.Target) []string {
	span := target.Span
	if target.Type == resolve.WholeFile {
		span.Start = doc.Index.FrontMatter.End
	}
	var removals []source.Edit
	from, to := source.StartingIn(doc.Index.Comments, span)
	for _, comment := range doc.Index.Comments[from:to] {
		if isMarker(doc.Document, comment) || scan.CommentText(comment.Of(doc.Text)) == closerText {
			comment.Start = max(span.Start, removalStart(doc.Index, comment))
			removals = append(removals, source.Edit{Span: comment})
		}
	}
	w.Reserve(doc, span)
	w.Expect(doc, span)
	text := strings.Trim(w.StandAlone(doc, span, removals...).String(), "\r\n")
	return source.SplitLines(strings.Trim(text+"\n\n"+w.Definitions(), "\r\n"))
}

// removalStart returns where the text that goes with a removed comment starts. That is the
// spaces before it and, if it has a line to itself, the blank lines above.
func removalStart(x *scan.Index, comment source.Span) int {
	start := comment.Start
	if source.IsBlank(x.Text[comment.End:x.Lines.At(comment.End).End]) {
		for n := x.Lines.Number(start); n > 1 && excerpt.IsMargin(x.Text[x.Lines.Line(n).Start:start]); n-- {
			start = x.Lines.Line(n - 1).End
		}
	}
	return len(strings.TrimRight(x.Text[:start], " \t"))
}

// margin is what stands around each line of a quote's body: the prefix that keeps it in its
// list item or block quote, and its file's line ending.
type margin struct {
	prefix, ending string
}

// marginAt returns the margin for lines that continue the block which starts at an offset.
func (d *draft) marginAt(offset int) margin {
	text := d.host.Text
	_, paragraphEnding, _ := source.CutLine(text[d.place.bodyStart:])
	_, firstEnding, _ := source.CutLine(text)
	m := margin{
		prefix: excerpt.ContinuationOf(text[d.host.Index.Lines.At(offset).Start:offset]),
		ending: cmp.Or(paragraphEnding, firstEnding, "\n"),
	}
	if strings.HasSuffix(m.prefix, ">") {
		m.prefix += " " // A Markdown parser drops one space after ">".
	}
	return m
}

// below joins lines so that they can follow the end of another: each has a line ending and
// the prefix before it.
func (m margin) below(lines ...string) string {
	var out strings.Builder
	for _, line := range lines {
		prefix := m.prefix
		if line == "" {
			prefix = strings.TrimRight(prefix, " \t")
		}
		out.WriteString(m.ending + prefix + line)
	}
	return out.String()
}

// markdownBody returns the body of a quote of Markdown: the lines, and then the closer. A
// missing closer is written in the marker's style of comment.
func (d *draft) markdownBody(lines []string) string {
	marker := d.place.marker.Of(d.host.Text)
	closer := cmp.Or(d.place.closer.Of(d.host.Text), strings.Replace(marker, scan.CommentText(marker), closerText, 1))
	if len(lines) > 0 {
		lines = append(lines, "")
	}
	return d.marginAt(d.place.paragraph.Start).below(slices.Concat([]string{""}, lines, []string{closer})...)
}

// codeBody returns the body of a quote of code. An existing fence keeps its marks and its
// info string, and is made longer only if the code would close it.
func (d *draft) codeBody(code []string) string {
	fence := d.place.fence
	if fence == nil {
		marks := "```" + extraMarks("```", code)
		lines := slices.Concat([]string{"", marks + excerpt.Language(d.target.Path)}, code, []string{marks})
		return d.marginAt(d.place.paragraph.Start).below(lines...)
	}
	x := d.host.Index
	gap := x.Text[d.place.bodyStart:fence.Start]
	opening := x.Text[fence.Start:x.Lines.At(fence.Start).End]
	closing := x.Text[x.Lines.At(fence.End-1).Start:fence.End]
	m := d.marginAt(fence.Start)
	return gap + extraMarks(opening, code) + opening + m.below(code...) +
		m.ending + closing + extraMarks(strings.TrimLeft(closing, " \t>"), code)
}

// extraMarks returns the backticks or tildes to add to a fence line so that no line of the
// code can close the fence.
func extraMarks(fenceLine string, code []string) string {
	mark := fenceLine[:1]
	leadingMarks := func(text string) int { return len(text) - len(strings.TrimLeft(text, mark)) }
	needed := 0
	for _, line := range code {
		needed = max(needed, leadingMarks(strings.TrimLeft(line, " \t"))+1)
	}
	return strings.Repeat(mark, max(0, needed-leadingMarks(fenceLine)))
}
