package region

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/source"
)

// label is what the two markers of a region have in common.
type label struct {
	style Style
	name  string
}

// marker is a line that opens or closes a region.
type marker struct {
	label
	opens  bool
	offset int // where its line starts
}

// syntax says how the markers of one style are written.
type syntax struct {
	style       Style
	open, close form
}

// form says how an opening or a closing marker is written.
type form struct {
	before, after string // the text around the region's name
	// clue is the part of before that is searched for. It starts with a rare byte, for speed.
	clue string
}

var syntaxes = [...]syntax{
	{EditorFold, form{"region", "", "gion"}, form{"endregion", "", "gion"}},
	{Anchor, form{"ANCHOR:", "", "HOR:"}, form{"ANCHOR_END:", "", "HOR_END:"}},
	{Scissors, form{"[start:", "]", "8<-"}, form{"[end:", "]", "8<-"}},
	{Snippet, form{"begin-snippet:", "", "-snippet:"}, form{"end-snippet", "", "-snippet"}},
	{Tag, form{"tag::", "[]", "g::"}, form{"end::", "[]", "d::"}},
	{Cloud, form{"[START ", "]", "[START "}, form{"[END ", "]", "[END "}},
}

// markers returns the opening markers in text, and then the closing ones.
func (s syntax) markers(text string) []marker {
	var found []marker
	collect := func(clue string, opens bool) {
		for offset, line := range linesWith(text, clue) {
			if m, ok := s.parse(line); ok && m.opens == opens {
				m.offset = offset
				found = append(found, m)
			}
		}
	}
	collect(s.open.clue, true)
	if len(found) > 0 {
		collect(s.close.clue, false)
	}
	return found
}

// linesWith yields each line that holds clue, with its offset.
func linesWith(text, clue string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; ; {
			n := strings.Index(text[at:], clue)
			if n < 0 {
				return
			}
			start := strings.LastIndexAny(text[:at+n], "\r\n") + 1
			line, _, _ := source.CutLine(text[start:])
			if !yield(start, line) {
				return
			}
			at = start + len(line)
		}
	}
}

// parse reads the marker on a line. Unless the style is Loose, the line must hold
// one comment, and that comment only the marker.
func (s syntax) parse(line string) (marker, bool) {
	if s.style&Scissors != 0 {
		line = withTightBrackets(line)
	}
	if s.style&Loose != 0 {
		s.style &^= Loose
		if s.style == Anchor || s.style == Scissors && strings.Contains(line, "-8<-") {
			return s.parseAnywhere(line)
		}
	}
	body, ok := commentBody(line)
	switch {
	case ok && s.style == EditorFold:
		return s.parseFold(body, strings.Contains(line, "#"+s.open.before))
	case ok && s.style == Scissors:
		body, ok = strings.CutPrefix(strings.TrimLeft(body, "-"), "8<-")
		body = strings.TrimLeft(body, "- \t")
	}
	if !ok {
		return marker{}, false
	}
	if name, ok := s.open.name(body); ok {
		return marker{label: label{s.style, name}, opens: true}, isWord(name)
	}
	name, ok := s.close.name(body)
	if s.style == Snippet {
		return marker{label: label{style: Snippet}}, ok && name == ""
	}
	return marker{label: label{s.style, name}}, ok && isWord(name)
}

// withTightBrackets removes the spaces from the brackets of "--8<-- [ start : name ]".
func withTightBrackets(line string) string {
	_, after, _ := strings.Cut(line, "8<-")
	bracket := strings.TrimLeft(after, "- \t")
	inside, rest, closed := strings.Cut(bracket, "]")
	kind, name, _ := strings.Cut(inside, ":")
	kind, opened := strings.CutPrefix(kind, "[")
	if !opened || !closed || !strings.ContainsAny(inside, " \t") {
		return line
	}
	return line[:len(line)-len(bracket)] + "[" + strings.TrimSpace(kind) + ":" + strings.TrimSpace(name) + "]" + rest
}

// HasScissors reports whether MkDocs takes a line for a marker, which no ";" escapes.
func HasScissors(line string) bool {
	scissors := syntaxes[slices.IndexFunc(syntaxes[:], func(s syntax) bool { return s.style == Scissors })]
	scissors.style |= Loose
	_, ok := scissors.parse(line)
	return ok && !strings.Contains(line, ";-")
}

// parseAnywhere reads a marker that may have any text around it on its line.
func (s syntax) parseAnywhere(line string) (marker, bool) {
	_, rest, opens := strings.Cut(line, s.open.before)
	if !opens {
		_, rest, _ = strings.Cut(line, s.close.before)
	}
	rest = strings.TrimLeft(rest, " \t")
	after := strings.TrimLeftFunc(rest, isNameRune)
	name := rest[:len(rest)-len(after)]
	if strings.HasPrefix(after, ">") {
		name = strings.TrimSuffix(name, "--") // The dashes belong to "-->".
	}
	return marker{label: label{s.style, name}, opens: opens}, name != ""
}

// parseFold reads a "region" or "endregion" marker, whose name is any text, or none.
// explicit says that it is written "#region". Otherwise the comment may be prose
// that starts with the word "region", so the name must look like a title.
func (s syntax) parseFold(body string, explicit bool) (marker, bool) {
	if rest, ok := strings.CutPrefix(body, "pragma "); ok {
		body = strings.TrimSpace(rest)
		explicit = true
	}
	body = strings.TrimPrefix(body, "#")
	keyword, name := body, ""
	if n := strings.IndexAny(body, " \t"); n >= 0 {
		keyword, name = body[:n], strings.TrimSpace(body[n:])
	}
	m := marker{label: label{EditorFold, name}, opens: keyword == s.open.before}
	if !m.opens {
		return m, keyword == s.close.before
	}
	return m, explicit || name == "" || isTitle(name)
}

// name returns the region's name, if a comment's body has this form.
func (f form) name(body string) (string, bool) {
	rest, starts := strings.CutPrefix(body, f.before)
	name, ends := strings.CutSuffix(rest, f.after)
	return strings.TrimSpace(name), starts && ends
}

func isNameRune(r rune) bool {
	return r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// isWord reports whether name is one word, without quotes or brackets.
func isWord(name string) bool {
	return name != "" && !strings.ContainsAny(name, " \t\"'`[]")
}

// isTitle reports whether name looks like a title rather than the rest of a
// sentence: it is one word or is capitalised, and does not end in punctuation.
func isTitle(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return (isWord(name) || unicode.IsUpper(first)) && !strings.ContainsAny(name[len(name)-1:], ".,;:")
}
