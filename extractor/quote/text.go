package quote

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/source"
)

// codeOf returns the lines of some code, less markers of regions and the common indent.
func codeOf(text string) []string {
	lines := slices.DeleteFunc(source.SplitLines(text), region.IsMarker)
	common, found := "", false
	for _, line := range lines {
		if source.IsBlank(line) {
			continue
		}
		if !found {
			common, found = line[:len(line)-len(strings.TrimLeft(line, " \t"))], true
		}
		for !strings.HasPrefix(line, common) {
			common = common[:len(common)-1]
		}
	}
	for i, line := range lines {
		lines[i] = line[min(len(line), len(common)):]
	}
	return lines
}

// markdownOf returns the lines of a target as they stand alone. Quotes in it become
// plain text, so that only their own file keeps them.
func markdownOf(w *excerpt.Writer, doc *excerpt.Document, target resolve.Target) []string {
	span, lines := target.Span, doc.Index.Lines
	if target.Type == resolve.WholeFile {
		span.Start = doc.Index.FrontMatter.End
	}
	var removals []source.Edit
	from, to := source.StartingIn(doc.Index.Comments, span)
	for _, comment := range doc.Index.Comments[from:to] {
		if text := excerpt.CommentText(comment.Of(doc.Text)); text != markerText && text != closerText {
			continue
		}
		// It takes along the spaces before it, and the blank lines if it has its own.
		alone := source.IsBlank(doc.Text[comment.End:lines.At(comment.End).End])
		for n := lines.Number(comment.Start); alone && n > 1 && strings.Trim(doc.Text[lines.Line(n).Start:comment.Start], " \t>") == ""; n-- {
			comment.Start = lines.Line(n - 1).End
		}
		comment.Start = max(span.Start, len(strings.TrimRight(doc.Text[:comment.Start], " \t")))
		removals = append(removals, source.Edit{Span: comment})
	}
	w.Reserve(doc, span)
	w.Expect(doc, span)
	text := strings.Trim(w.StandAlone(doc, span, removals...).String(), "\r\n")
	return source.SplitLines(strings.Trim(text+"\n\n"+w.Definitions(), "\r\n"))
}

// margin writes lines inside the containers of a block, with its file's line ending.
type margin struct {
	prefix, ending string
}

func (d *draft) marginAt(offset int) margin {
	text, lines := d.host.Text, d.host.Index.Lines
	_, own, _ := source.CutLine(text[d.place.start:])
	_, first, _ := source.CutLine(text)
	m := margin{excerpt.ContinuationOf(text[lines.At(offset).Start:offset]), cmp.Or(own, first, "\n")}
	if strings.HasSuffix(m.prefix, ">") {
		m.prefix += " " // A reader drops one space there.
	}
	return m
}

// below returns lines, each with a line ending before it.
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

// betweenMarkers returns the body for some Markdown.
func (d *draft) betweenMarkers(lines []string) string {
	closer := cmp.Or(d.place.closer.Of(d.host.Text), strings.Replace(d.place.marker.Of(d.host.Text), markerText, closerText, 1))
	if len(lines) > 0 {
		lines = append(lines, "")
	}
	return d.marginAt(d.place.paragraph.Start).below(slices.Concat([]string{""}, lines, []string{closer})...)
}

// inFence returns the body for some code. Of a fence that is there, only the content
// changes, and the length if the content needs that.
func (d *draft) inFence(code []string) string {
	text, lines, fence := d.host.Text, d.host.Index.Lines, d.place.fence
	if fence == nil {
		run := "```" + growth("```", code)
		return d.marginAt(d.place.paragraph.Start).below(slices.Concat([]string{"", run + excerpt.Language(d.target.Path)}, code, []string{run})...)
	}
	opening, closing := text[fence.Start:lines.At(fence.Start).End], text[lines.At(fence.End-1).Start:fence.End]
	m := d.marginAt(fence.Start)
	return text[d.place.start:fence.Start] + growth(opening, code) + opening + m.below(code...) +
		m.ending + closing + growth(strings.TrimLeft(closing, " \t>"), code)
}

// growth returns what the fence at the start of a line lacks to hold some code.
func growth(line string, code []string) string {
	mark := line[:1]
	runOf := func(text string) int { return len(text) - len(strings.TrimLeft(text, mark)) }
	needed := 0
	for _, line := range code {
		needed = max(needed, runOf(strings.TrimLeft(line, " \t"))+1)
	}
	return strings.Repeat(mark, max(0, needed-runOf(line)))
}
