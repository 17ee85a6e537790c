package scan

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/source"
)

// scanIncludes records the directives that a generator replaces before it reads
// any Markdown. They therefore work inside code blocks too.
func (s *scanner) scanIncludes() {
	if s.err != nil {
		return
	}
	before := len(s.Links)
	if s.Has(Liquid) {
		s.liquidLinks()
	} else {
		s.shortcodeLinks()
	}
	if s.Has(Snippets) {
		s.scanSnippets()
	}
	if s.Has(TagIncludes) {
		s.scanTagIncludes()
	}
	if s.Has(BookIncludes) {
		s.scanBookIncludes()
	}
	if s.Has(ViteIncludes) {
		s.scanViteIncludes()
	}
	if s.Has(MDX) {
		s.scanModules()
	}
	if len(s.Links) > before {
		slices.SortStableFunc(s.Links, func(a, b Link) int { return a.Start - b.Start })
		s.checkCounts(s.Links[len(s.Links)-1].Start)
	}
}

// addDirective records a directive as a link, unless it names nothing or a URL.
func (s *scanner) addDirective(link Link) {
	link.Destination = source.Trim(s.Text, link.Destination)
	if link.Destination.Len() == 0 || strings.Contains(link.Destination.Of(s.Text), "://") || len(s.Links) > maxLinks {
		return
	}
	link.Block = int32(s.BlockAt(link.Start))
	link.Text = link.Destination
	link.Trailing = s.Text[link.End:max(link.End, min(link.End+maxLabel, s.Lines.At(link.End).End))]
	link.Literal = link.Literal || link.Kind == IncludeLink && s.inCode(link.Start)
	s.Links = append(s.Links, link)
}

func (s *scanner) inCode(offset int) bool {
	block := s.BlockAt(offset)
	return block != None && (s.Blocks[block].Kind == Fence || s.Blocks[block].Kind == IndentedCode)
}

func (s *scanner) addInclude(whole, destination Span, literal bool) {
	s.addDirective(Link{Span: whole, Destination: destination, Kind: IncludeLink, Embed: true, Literal: literal})
}

// occurrences yields where a marker stands in the body.
func (s *scanner) occurrences(marker string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := s.FrontMatter.End; ; at += len(marker) {
			n := strings.Index(s.Text[at:], marker)
			at += n
			if n < 0 || !yield(at) {
				return
			}
		}
	}
}

// hideSectionMarkers records the lines that hold --8<-- [start:name] or its end. MkDocs
// removes them before it reads any Markdown, so one that starts with "#" is no heading.
func (s *scanner) hideSectionMarkers() {
	if !s.Has(Snippets) {
		return
	}
	next := 0 // the start of the first line that has not been looked at
	for at := range s.occurrences("-8<-") {
		if at < next {
			continue
		}
		line := s.Lines.At(at)
		next = s.Lines.Next(s.Lines.Number(at))
		if !region.HasScissors(line.Of(s.Text)) {
			continue
		}
		s.IncludeMarks = append(s.IncludeMarks, Span{Start: line.Start, End: next})
		if s.buf[s.skipSpace(line.Start, line.End)] == '#' {
			blank(s.buf[line.Start:line.End])
		}
	}
}

// scanSnippets reads --8<-- "path" on a line of its own, and paths between two
// lines of --8<--. A ";" escapes either.
func (s *scanner) scanSnippets() {
	var opener Span // of a list of paths
	for at := range s.occurrences("-8<-") {
		line := source.Trim(s.Text, s.Lines.At(at))
		rest := strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(line.Of(s.Text), "-"), "8<"), "-")
		quoted := strings.TrimLeft(rest, " \t")
		switch {
		case strings.Trim(s.Text[line.Start:at], "-") != "":
			continue // The marker does not start its line.
		case rest == "" && opener.Len() == 0:
			opener = line
		case rest == "":
			for n := s.Lines.Number(opener.Start) + 1; n < s.Lines.Number(at); n++ {
				if name := source.Trim(s.Text, s.Lines.Line(n)); strings.HasPrefix(name.Of(s.Text), ";") {
					s.IncludeMarks = append(s.IncludeMarks, name)
				} else {
					s.addInclude(name, name, false)
				}
			}
			s.IncludeMarks = append(s.IncludeMarks, opener, line)
			opener = Span{}
		case quoted != rest && isSnippetPath(quoted):
			s.addInclude(line, Span{Start: line.End - len(quoted) + 1, End: line.End - 1}, false)
		}
	}
	slices.SortFunc(s.IncludeMarks, func(a, b Span) int { return a.Start - b.Start })
}

// isSnippetPath reports whether text is a path in quotes that no ";" escapes.
func isSnippetPath(text string) bool {
	return len(text) > 2 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] && text[1] != ';'
}

// scanTagIncludes reads {% include-markdown "path" %}, if it names one file.
func (s *scanner) scanTagIncludes() {
	for at := range s.occurrences("{%") {
		inner, _, closed := strings.Cut(s.Text[at+2:min(len(s.Text), at+maxLabel)], "%}")
		s.spend(at, len(inner)/8)
		quote := strings.IndexAny(inner, `"'`)
		if !closed || quote < 0 || !listed(s.Including, strings.TrimSpace(inner[:quote])) {
			continue
		}
		name, _, quoted := strings.Cut(inner[quote+1:], inner[quote:quote+1])
		isPattern := strings.ContainsAny(name, "*?[{\\\r\n")
		if quoted && !isPattern {
			whole := Span{Start: at, End: at + len(inner) + len("{%%}")}
			start := at + len("{%") + quote + 1
			s.addInclude(whole, Span{Start: start, End: start + len(name)}, false)
		}
	}
}

// scanBookIncludes reads mdBook's {{#include path}} and similar directives. A backslash
// escapes one.
func (s *scanner) scanBookIncludes() {
	for at := range s.occurrences("{{") {
		inner, _, closed := strings.Cut(s.Text[at+2:min(len(s.Text), at+maxLabel)], "}}")
		s.spend(at, len(inner)/8)
		if !closed || !strings.HasPrefix(strings.TrimSpace(inner), "#") || strings.HasSuffix(s.Text[:at], `\`) {
			continue
		}
		words := strings.Fields(inner)
		if len(words) > 1 && slices.Contains([]string{"#include", "#rustdoc_include", "#playground"}, words[0]) {
			_, rest, _ := strings.Cut(inner, words[0])
			start := at + 2 + len(inner) - len(strings.TrimLeftFunc(rest, unicode.IsSpace))
			whole := Span{Start: at, End: at + len(inner) + len("{{}}")}
			s.addInclude(whole, Span{Start: start, End: start + len(words[1])}, words[0] != "#include")
		}
	}
}

// scanViteIncludes reads <!--@include: path-->, and <<< path outside code.
func (s *scanner) scanViteIncludes() {
	for at := range s.occurrences("<!--") {
		inner, _, closed := strings.Cut(s.Text[at+len("<!--"):min(len(s.Text), at+maxLabel)], "-->")
		s.spend(at, len(inner)/8)
		if name, ok := strings.CutPrefix(strings.TrimLeft(inner, " \t"), "@include:"); ok && closed {
			end := at + len("<!--") + len(inner)
			s.addInclude(Span{Start: at, End: end + len("-->")}, Span{Start: end - len(name), End: end}, false)
		}
	}
	s.Comments = slices.DeleteFunc(s.Comments, func(c Span) bool {
		return strings.HasPrefix(strings.TrimLeft(strings.TrimPrefix(c.Of(s.Text), "<!--"), " \t"), "@include:")
	})
	for at := range s.occurrences("<<<") {
		line := source.Trim(s.Text, s.Lines.At(at))
		block := s.BlockAt(at)
		if block == None || s.Blocks[block].Kind != Paragraph || at != line.Start && at != s.Blocks[block].Start {
			continue
		}
		// Lines to highlight and a title may follow.
		name := Span{Start: at + len("<<<"), End: line.End}
		if n := strings.IndexAny(name.Of(s.Text), "{"); n >= 0 {
			name.End = name.Start + n
		} else if n := strings.LastIndex(name.Of(s.Text), "["); n >= 0 && s.Text[line.End-1] == ']' {
			name.End = name.Start + n
		}
		s.addInclude(Span{Start: at, End: line.End}, name, true)
	}
}
