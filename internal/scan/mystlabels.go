package scan

import "strings"

// Label returns the name that a line of MyST gives to the next block, as in "(name)=",
// or "" if the line is something else.
func Label(line string) string {
	name, opens := strings.CutPrefix(strings.TrimSpace(line), "(")
	name, closes := strings.CutSuffix(name, ")=")
	if !opens || !closes || strings.ContainsAny(name, "()") {
		return ""
	}
	return name
}

// scanLabels makes an anchor of each label, which then counts as an HTML id does.
func (s *scanner) scanLabels() {
	if !s.Has(Labels) {
		return
	}
	for at := s.FrontMatter.End; len(s.Anchors) <= maxLinks; {
		n := strings.Index(s.Text[at:], ")=")
		if n < 0 {
			return
		}
		line := s.Lines.At(at + n)
		block := s.BlockAt(at + n)
		if name := Label(line.Of(s.Text)); name != "" && block != None && s.Blocks[block].Kind == Paragraph {
			start := max(line.Start, s.Blocks[block].Start)
			s.Anchors = append(s.Anchors, Anchor{Kind: HTMLAnchor, Name: name, At: start, Block: int32(block)})
		}
		at = line.End
	}
	s.fail(len(s.Text)-1, errLinks)
}
