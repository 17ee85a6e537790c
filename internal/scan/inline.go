package scan

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/yuin/goldmark/util"
)

// inlineState is what the inline pass knows about the block that it is in.
type inlineState struct {
	block int32
	// kept is how many of Links belong to earlier blocks. The current block's links follow
	// them, and still include external ones, which end the Trailing of the link before.
	kept      int
	codeSpans []Span // those that follow a link in the current block
	brackets  brackets
	html      htmlState
	// underscore is where the first "_" of the run opens emphasis, once that is known.
	underscore int
	// keepsExternal makes external links and bare addresses stay among Links.
	keepsExternal bool
	bareEnd       int // of the last bare address
}

// The bytes that can start an inline construct, in Markdown and in an HTML block.
var (
	markdownTriggers = byteSet("\\`[]<#^%${@")
	htmlTriggers     = byteSet("<#%")
)

func (s *scanner) scanInlines() {
	headings, definitions := s.headings, s.Definitions
	inMarkdown, inHTML := markdownTriggers, htmlTriggers
	if s.keepsExternal {
		inMarkdown, inHTML = withBareTriggers(inMarkdown), withBareTriggers(inHTML)
	}
	for i := 0; i < len(s.Blocks) && s.err == nil; i++ {
		block := &s.Blocks[i]
		s.block = int32(i)
		switch block.Kind {
		case Paragraph:
			s.scanRun(block.Span, inMarkdown)
		case HTML:
			s.scanRun(block.Span, inHTML)
		case Heading:
			s.addHeadingAnchor(headings[0])
			s.scanRun(headings[0], inMarkdown)
			headings = headings[1:]
		case Table:
			for row := range s.rows(block.Span) {
				for cell := range s.cells(row) {
					s.scanRun(cell, inMarkdown)
				}
			}
		case Footnote, LinkDefinition:
			definitions[0].End = block.End
			definitions = definitions[1:]
		}
		s.checkCounts(block.Start)
		s.keepLinks()
	}
}

// scanRun reads the inline constructs in a run.
func (s *scanner) scanRun(run Span, triggers *[256]bool) {
	s.brackets.reset()
	heading := s.html.heading
	s.html.reset()
	if s.Has(Components) { // In MDX the tags of a heading may be blocks of their own.
		s.html.heading = heading
	}
	s.underscore = None
	var ticks backticks
	escaped := None // the last byte that a backslash made literal
	text := s.buf[:run.End]
	for at := run.Start; s.err == nil; {
		if at = indexIn(text, at, triggers); at >= len(text) {
			return
		}
		switch text[at] {
		case '\\':
			at++
			if at < len(text) && util.IsPunct(text[at]) {
				escaped = at
				at++
			}
		case '`':
			end, closed := s.skipCodeSpan(at, run.End, &ticks)
			if closed && len(s.Links) > s.kept {
				s.codeSpans = append(s.codeSpans, Span{Start: at, End: end})
			}
			if closed && s.Has(PathSpans) {
				s.mentionPath(Span{Start: at, End: end})
			}
			at = end
		case '@':
			if s.Has(Imports) {
				s.scanImport(at, run)
			}
			at++
		case ':', '.':
			s.scanBareAddress(at, run)
			at++
		case '[':
			image := at > run.Start && text[at-1] == '!' && escaped != at-1
			at = s.openBracket(at, run, image)
		case ']':
			at = s.closeBracket(at, run)
		case '<':
			at = s.scanAngle(at, run.End)
		case '#':
			at = s.scanHash(at, run)
		case '{':
			at = s.scanBrace(at, run.End)
		case '^':
			at = s.scanBlockID(at, run)
		default:
			at = s.skipHidden(at, run.End)
		}
		s.checkCounts(at)
	}
}

// checkCounts refuses the document if one of its lists has grown past its limit.
func (s *scanner) checkCounts(at int) {
	if len(s.buf) <= maxLinks {
		return // The text is too short to hold that many of anything.
	}
	if max(len(s.Links)+len(s.NearMisses), len(s.Anchors)+len(s.Extras)) > maxLinks {
		s.fail(at, errLinks)
	}
	longest := max(len(s.Tags), len(s.Comments), len(s.References), len(s.Undefined),
		len(s.brackets.open), len(s.Strays), len(s.Mentions))
	if longest > maxMarks {
		s.fail(at, errMarks)
	}
}

// backticks remembers a failed search for the end of a code span, so that a
// run of text is searched to its end only once.
type backticks struct {
	last map[int]int // from a number of backticks to where the last group of that many starts
}

// skipCodeSpan returns the end of the code span that opens at offset at, or of its
// opening backticks if nothing closes it.
func (s *scanner) skipCodeSpan(at, end int, ticks *backticks) (after int, closed bool) {
	opened := s.repeatEnd(at, end)
	length := opened - at
	if ticks.last != nil && ticks.last[length] < opened {
		return opened, false
	}
	for group := range s.backtickGroups(opened, end) {
		if group.Len() == length {
			return group.End, true
		}
	}
	ticks.last = map[int]int{}
	for group := range s.backtickGroups(opened, end) {
		ticks.last[group.Len()] = group.Start
	}
	return opened, false
}

func (s *scanner) backtickGroups(at, end int) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for {
			n := bytes.IndexByte(s.buf[at:end], '`')
			if n < 0 {
				return
			}
			group := Span{Start: at + n, End: s.repeatEnd(at+n, end)}
			if !yield(group) {
				return
			}
			at = group.End
		}
	}
}

// addLink records a link or a near miss in the current block.
func (s *scanner) addLink(link Link, external bool) {
	link.Block = s.block
	s.dropMentionsIn(link.Span)
	switch {
	case len(s.Shortcodes) == 0:
	case !s.Has(Liquid):
		s.readRef(&link)
	case link.Flaw != NoDefinition:
		s.readLiquidLink(&link)
		external = external || s.startsAtOtherSite(link.Destination.Of(s.Text))
	}
	if s.isNearMiss(&link) {
		// A near miss stays out of Links, so it does not end the previous link's Trailing.
		link.Trailing = s.Text[link.End:max(link.End, s.Lines.At(link.End).End)]
		link.Trailing, _, _ = strings.Cut(link.Trailing, "[")
		s.NearMisses = append(s.NearMisses, link)
		return
	}
	if external && !s.keepsExternal {
		link.Flaw = isExternal
	}
	s.Links = push(s.Links, link)
}

// keepLinks drops the block's external links, and gives each of the others the
// text that follows it.
func (s *scanner) keepLinks() {
	found := s.Links[s.kept:]
	if len(found) == 0 {
		s.codeSpans = s.codeSpans[:0]
		return
	}
	// A link is found at its end, so links are in order of their ends here,
	// and the next one either follows this one or encloses it.
	code := s.codeSpans
	following := 0
	s.Links = s.Links[:s.kept]
	for i, link := range found {
		if link.Flaw == isExternal {
			continue
		}
		after := Span{Start: link.End, End: max(link.End, s.Lines.At(link.End).End)}
		// The links of one tag share what follows it.
		for following = max(following, i+1); following < len(found) && found[following].Span == link.Span; {
			following++
		}
		if following < len(found) {
			if next := &found[following]; next.Start < link.End {
				after.End = after.Start
			} else {
				after.End = min(after.End, next.Start)
			}
		}
		for len(code) > 0 && code[0].Start < after.Start {
			code = code[1:]
		}
		link.Trailing = withoutSpans(s.Text, after, code)
		s.Links = append(s.Links, link)
	}
	slices.SortStableFunc(s.Links[s.kept:], func(a, b Link) int { return cmp.Compare(a.Start, b.Start) })
	s.kept = len(s.Links)
	s.codeSpans = s.codeSpans[:0]
}

// withoutSpans returns the text of window with a space in place of each hole. The holes
// must be in source order.
func withoutSpans(text string, window Span, holes []Span) string {
	if len(holes) == 0 || holes[0].Start >= window.End {
		return window.Of(text)
	}
	var out strings.Builder
	for ; len(holes) > 0 && holes[0].Start < window.End; holes = holes[1:] {
		out.WriteString(text[window.Start:holes[0].Start])
		out.WriteByte(' ')
		window.Start = min(holes[0].End, window.End)
	}
	out.WriteString(window.Of(text))
	return out.String()
}
