package scan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

// maxMention is longer than any path that a person would write out.
const maxMention = 1024

// mentionPath notes a code span that may be just a path.
func (s *scanner) mentionPath(code Span) {
	ticks := s.repeatEnd(code.Start, code.End) - code.Start
	name := source.Trim(s.Text, Span{Start: code.Start + ticks, End: code.End - ticks})
	if mayBePath(name.Of(s.Text)) {
		s.mention(Link{Span: code, Text: name, Destination: name, Kind: PathLink})
	}
}

// mayBePath rules out text that is too long, a URL, a glob or a piece of a command.
func mayBePath(text string) bool {
	if text == "" || len(text) > maxMention {
		return false
	}
	return !strings.ContainsAny(text, "\r\n`\"<>|*?") && !strings.Contains(text, "://")
}

// scanImport reads the @path that may start at offset at. It must start a word, which an
// e-mail address does not.
func (s *scanner) scanImport(at int, run Span) {
	before := strings.TrimRight(s.Text[max(run.Start, at-len("(***")):at], "(*_")
	if before != "" && !source.IsSpace(before[len(before)-1]) && before[len(before)-1] != '>' {
		return
	}
	end := at + 1
	for end < run.End && end-at < maxMention && strings.IndexByte(" \t\n`<", s.buf[end]) < 0 {
		end++
		if s.hasPrefix(end-1, run.End, `\ `) {
			end++
		}
	}
	name := Span{Start: at + 1, End: at + 1 + len(strings.TrimRight(s.Text[at+1:end], `.,;:!?)*_"'`))}
	if name.Len() > 0 {
		whole := Span{Start: at, End: name.End}
		s.mention(Link{Span: whole, Text: name, Destination: name, Kind: ImportLink, Embed: true})
	}
}

func (s *scanner) mention(link Link) {
	link.Block = s.block
	link.Trailing = s.afterMention(link.End)
	s.Mentions = append(s.Mentions, link)
}

// afterMention returns the rest of a line, up to what may be the next link.
func (x *Index) afterMention(end int) string {
	rest := x.Text[end:max(end, min(x.Lines.At(end).End, end+maxMention))]
	if n := strings.IndexAny(rest, "`[@"); n >= 0 {
		return rest[:n]
	}
	return rest
}

// dropMentionsIn forgets the mentions in the text of a link that was just found.
func (s *scanner) dropMentionsIn(link Span) {
	from, to := source.StartingIn(s.Mentions, link)
	s.Mentions = slices.Delete(s.Mentions, from, to)
}

// lineSuffix matches the line numbers after a path: ":10", ":10:4" or ":10-20".
var lineSuffix = memo.Regexp(`:(\d+)(?::\d+)?(?:[-–](\d+)(?::\d+)?)?$`)

// splitMention splits a path from its "#fragment" or its line numbers.
func splitMention(raw string) Destination {
	at := strings.IndexByte(raw, '#')
	if at < 0 {
		at = len(raw)
	}
	if at == len(raw) && strings.Contains(raw, ":") {
		at -= len(lineSuffix().FindString(raw))
	}
	return Destination{Path: raw[:at], Fragment: raw[at:]}
}

// mentionFragment returns a mention's fragment as a link would have it: ":10-20" gives "L10-L20".
func mentionFragment(written string) string {
	if name, ok := strings.CutPrefix(written, "#"); ok || written == "" {
		return name
	}
	lines := lineSuffix().FindStringSubmatch(written)
	return strings.TrimSuffix("L"+lines[1]+"-L"+lines[2], "-L")
}

// WithLinks returns a copy of the index in which the given mentions are links.
func (x *Index) WithLinks(mentions []Link) *Index {
	links := slices.Concat(x.Links, mentions)
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(a.Start, b.Start) })
	for i := 1; i < len(links); i++ {
		// The text after a mention belongs to it, and no longer to the link before it.
		before, link := &links[i-1], &links[i]
		if !link.Kind.IsMention() || before.Kind.IsMention() || source.IsBlank(link.Trailing) {
			continue
		}
		sameLine := link.Start < x.Lines.At(before.End).End
		if n := strings.LastIndex(before.Trailing, link.Trailing); sameLine && n >= 0 {
			before.Trailing = before.Trailing[:n]
		}
	}
	with := &Index{Contents: x.Contents}
	with.Links = links
	return with
}
