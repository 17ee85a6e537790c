package scan

import (
	"strings"
)

// addHeadingAnchor records the anchor of the current block, a heading whose text is content.
func (s *scanner) addHeadingAnchor(content Span) {
	block := s.Blocks[s.block]
	written := content.Of(s.Text)
	anchor := Anchor{Name: written, At: block.Start, Level: block.Level}
	if s.Lines.At(content.Start).End < content.End { // An underlined heading may have several lines.
		lines := strings.Split(lineFeeds.Replace(written), "\n")
		for i, line := range lines {
			lines[i] = strings.TrimRight(strings.TrimLeft(line, " \t>"), " \t")
		}
		written = strings.Join(lines, "\n")
		anchor.Name = strings.Join(lines, " ")
	}
	anchor.Text = s.renderedText(written, content.Start)
	if s.Has(HeadingIDs) {
		_, anchor.ID = cutHeadingID(anchor.Name)
	}
	s.addAnchor(anchor)
}

// cutHeadingID splits "Title {#id}" into its title and its id, if it has one.
func cutHeadingID(heading string) (title, id string) {
	if title, id = cutMDXID(heading); id != "" {
		return title, id
	}
	open := strings.LastIndexByte(heading, '{')
	if open < 0 || !strings.HasSuffix(heading, "}") {
		return heading, ""
	}
	for field := range strings.FieldsSeq(heading[open+1 : len(heading)-1]) {
		if name, ok := strings.CutPrefix(field, "#"); ok {
			return strings.TrimRight(heading[:open], " \t\\"), name
		}
	}
	return heading, ""
}

// cutMDXID is like cutHeadingID for the forms that MDX allows, in which "{#id}" is an error.
func cutMDXID(heading string) (title, id string) {
	for _, marks := range [...][2]string{{"{/*", "*/}"}, {"[#", "]"}} {
		rest, closes := strings.CutSuffix(heading, marks[1])
		if !closes {
			continue
		}
		open := strings.LastIndex(rest, marks[0])
		if open < 0 {
			continue
		}
		id = strings.TrimPrefix(strings.TrimSpace(rest[open+len(marks[0]):]), "#")
		isIssueNumber := strings.Trim(id, "0123456789") == ""
		if !isIssueNumber && !strings.ContainsAny(id, " \t[]") {
			return strings.TrimRight(heading[:open], " \t\\"), id
		}
	}
	return heading, ""
}

// HasMDXID reports whether a heading's id is written as only an MDX site reads it. The
// heading is then not known by its title, since no vault would show it.
func (a *Anchor) HasMDXID() bool {
	if a.ID == "" {
		return false
	}
	_, id := cutMDXID(a.Name)
	return id != ""
}
