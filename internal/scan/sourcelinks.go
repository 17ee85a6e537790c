package scan

import (
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Agents write [Source: docs/a.md#Some heading, `b.go:10` and the like]. The brackets hold
// prose, so each word that could be a path becomes a mention. In [Source: a.md#keys, #locks]
// the second fragment is a mention too, and takes the path before it.

// maxSourceList is longer than any list of sources that a person would read.
const maxSourceList = 4096

// sourceListStart returns where the list starts in a bracket's text, or None if it is no such list.
func sourceListStart(text string) int {
	for _, word := range [...]string{"source:", "sources:"} {
		if len(text) >= len(word) && strings.EqualFold(text[:len(word)], word) {
			return len(word)
		}
	}
	return None
}

// mentionSources notes the paths in a pair of brackets, if those hold a list of sources.
// A lone path's link is the whole bracket.
func (s *scanner) mentionSources(brackets Span) {
	list := Span{Start: brackets.Start + 1, End: brackets.End - 1}
	start := sourceListStart(list.Of(s.Text))
	if start == None || list.Len() > maxSourceList || s.html.inCode > 0 || s.holdsLink(brackets) {
		return
	}
	list.Start += start
	s.dropMentionsIn(brackets) // Its code spans are read again.
	cited := sourcesIn(s.Text, list)
	s.spend(list.Start, list.Len()*(1+len(cited))) // The end of each fragment is looked for in all the rest.
	trailing := s.afterMention(brackets.End)
	for _, destination := range cited {
		link := Link{Span: destination, Text: destination, Destination: destination, Kind: SourceLink}
		if len(cited) == 1 {
			link.Span = brackets
		}
		link.Block = s.block
		link.Trailing = trailing
		s.Mentions = append(s.Mentions, link)
	}
}

// holdsLink reports whether a link or an import was found in a span that has just ended.
func (s *scanner) holdsLink(span Span) bool {
	if n := len(s.Links); n > s.kept && s.Links[n-1].Start > span.Start {
		return true
	}
	from, to := source.StartingIn(s.Mentions, span)
	return slices.ContainsFunc(s.Mentions[from:to], func(link Link) bool { return link.Kind == ImportLink })
}

// sourcesIn returns the destinations in a list of sources.
func sourcesIn(text string, list Span) (cited []Span) {
	text = text[:list.End]
	list = source.Trim(text, list)
	for at := list.Start; at < list.End; {
		var destination Span
		var isCited bool
		switch before := text[:at]; {
		case text[at] == '`':
			destination, at = codeAt(text, at)
			code := destination.Of(text)
			isCited = mayBePath(code) && (!strings.HasPrefix(code, "#") || followsFragment(before, cited))
		case text[at] == '#' && followsFragment(before, cited):
			destination, at = withFragment(text, Span{Start: at, End: at})
			isCited = strings.Trim(destination.Of(text), "#0123456789") != "" // "#42" is an issue's number.
		default:
			destination, at = wordAt(text, at)
			isAlone := destination == list // such as Makefile
			isCited = mayBePath(destination.Of(text)) && (isAlone || HasExtension(destination.Of(text)))
			if isCited && strings.HasPrefix(text[at:], "#") {
				destination, at = withFragment(text, Span{Start: destination.Start, End: at})
			}
		}
		if isCited {
			cited = append(cited, destination)
		}
	}
	return cited
}

// withFragment adds to a path the fragment that starts at its end. It also returns where to go on.
func withFragment(text string, name Span) (destination Span, end int) {
	end = fragmentEnd(text, name.End)
	name.End += len(strings.TrimRight(text[name.End:end], " \t.*"))
	return name, end
}

// followsFragment reports whether a list so far ends with a fragment and a separator.
func followsFragment(list string, cited []Span) bool {
	if len(cited) == 0 {
		return false
	}
	last := cited[len(cited)-1]
	separator := strings.Trim(list[last.End:], " `")
	return slices.Contains(sourceSeparators, separator) && strings.Contains(last.Of(list), "#")
}

var sourceSeparators = []string{",", ";", "and", ", and", "&", "+", "/"}

// pathBefore returns the decoded path that a source with only a fragment takes from the one before it.
func (x *Index) pathBefore(link *Link) string {
	_, n := source.StartingIn(x.Mentions, Span{End: link.Start})
	for i := n - 1; i >= 0; i-- {
		if before := &x.Mentions[i]; !x.isFragmentAlone(before) {
			name, _, _ := DecodeDestination(before.Destination.Of(x.Text), SourceLink)
			return name
		}
	}
	return ""
}

// LendsPath reports whether the next source takes its path from a link.
func (x *Index) LendsPath(link *Link) bool {
	next, _ := source.StartingIn(x.Mentions, Span{Start: link.End, End: len(x.Text)})
	return link.Kind == SourceLink && next < len(x.Mentions) && x.isFragmentAlone(&x.Mentions[next])
}

func (x *Index) isFragmentAlone(link *Link) bool {
	return link.Kind == SourceLink && strings.HasPrefix(link.Destination.Of(x.Text), "#")
}

// codeAt returns the content of the code span that opens at an offset, and its end.
func codeAt(text string, at int) (content Span, end int) {
	length := strings.IndexByte(text[at+1:], '`')
	if length < 0 {
		return Span{}, at + 1
	}
	return source.Trim(text, Span{Start: at + 1, End: at + 1 + length}), at + length + 2
}

// endsSourcePath has the characters that cannot stand bare in a source's path.
const endsSourcePath = " \t\r\n,;`#|"

// wordAt returns the word at an offset without the punctuation around it, and where to go on.
func wordAt(text string, at int) (word Span, end int) {
	length := strings.IndexAny(text[at:], endsSourcePath)
	switch {
	case length == 0:
		return Span{}, at + 1
	case length < 0:
		length = len(text) - at
	}
	end = at + length
	start := end - len(strings.TrimLeft(text[at:end], `*"'`))
	if strings.HasPrefix(text[start:end], "(") && !strings.Contains(text[start:end], ")/") { // but (auth)/page.tsx
		start++
	}
	return Span{Start: start, End: start + len(strings.TrimRight(text[start:end], `.:)*"'`))}, end
}

// nextSource matches what may part a fragment from the next source, and that source's first word.
var nextSource = memo.Regexp(`(,? and |, *| [/+&] | +)([^ ,#]*)`)

// fragmentEnd returns where the fragment that starts at an offset ends. It may be a heading's
// text, so neither a space nor a comma ends it unless another file or fragment follows.
func fragmentEnd(text string, at int) int {
	fragment := text[at:]
	if end := strings.IndexAny(fragment, ";`|\r\n"); end >= 0 {
		fragment = strings.TrimRight(fragment[:end], " ,/+&(—–-")
	}
	for from := 0; ; {
		found := nextSource().FindStringSubmatchIndex(fragment[from:])
		if found == nil {
			return at + len(fragment)
		}
		separator, word := fragment[from+found[2]:from+found[3]], fragment[from+found[4]:from+found[5]]
		hasFragment := strings.HasPrefix(fragment[from+found[1]:], "#")
		isFile := HasExtension(word) && (hasFragment || !source.IsBlank(separator))
		isFragment := word == "" && hasFragment && !source.IsBlank(separator)
		if isFile || isFragment {
			return at + from + found[0]
		}
		from += found[1]
	}
}

// HasExtension reports whether a mention ends as a file's name does, and "v1.2" and "e.g" do not.
func HasExtension(mention string) bool {
	name := splitMention(mention).Path
	extension := strings.TrimPrefix(path.Ext(name), ".")
	isAbbreviation := strings.EqualFold(name, "e.g") || strings.EqualFold(name, "i.e")
	return extension != "" && !isAbbreviation && fileExtension().MatchString(extension)
}

var fileExtension = memo.Regexp(`^[A-Za-z][A-Za-z0-9]*$`)

// sourcePathEscaper encodes what would end a source's path.
var sourcePathEscaper = strings.NewReplacer(
	"%", "%25", " ", "%20", "\t", "%09", ",", "%2C", ";", "%3B", "`", "%60", "#", "%23", "|", "%7C", `\`, "%5C",
)

// encodeSourceFragment leaves a fragment as it is, spaces and all, if it would be read back so.
func encodeSourceFragment(fragment string) string {
	list := "a.md#" + fragment
	whole := Span{End: len(list)}
	if slices.Equal(sourcesIn(list, whole), []Span{whole}) && !strings.ContainsAny(fragment, `[]%\&`) {
		return fragment
	}
	return strings.NewReplacer(",", "%2C", ";", "%3B", ".", "%2E", "*", "%2A").Replace(Encode(fragment, MarkdownLink))
}
