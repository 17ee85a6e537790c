package scan

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"

	"github.com/mdpluck/mdpluck/internal/memo"
)

type externalFact struct{}

// ExternalLinks returns the links that Links leaves out, in source order: those whose
// destination is an address elsewhere. Among them are autolinks and bare addresses, both
// of the kind MarkdownLink. Code, comments and front matter have none.
//
// Few jobs need these, so the first call scans the text again. It fails if they take the
// text over a limit.
func (x *Index) ExternalLinks() ([]Link, error) {
	return memo.Fact(&x.Facts, externalFact{}, func() (external []Link, _ error) {
		var again Index
		if err := again.scan(x.Text, x.Dialect, new(scratch), true); err != nil {
			return nil, err
		}
		covered := 0 // where the links so far end
		for _, link := range again.Links {
			isLinkText := link.IsBare() && link.Start < covered
			if !isLinkText && (link.IsBare() || IsExternal(link.Destination.Of(x.Text))) {
				external = append(external, link)
			}
			covered = max(covered, link.End)
		}
		return external, nil
	})
}

// IsBare reports whether a link is an address in prose, with no syntax around it.
func (l *Link) IsBare() bool { return l.Kind == MarkdownLink && l.Span == l.Destination }

// IsAutolink reports whether a link is an address with just "<" and ">" around it.
func (l *Link) IsAutolink() bool {
	return l.Kind == MarkdownLink && l.Destination == Span{Start: l.Start + 1, End: l.End - 1}
}

// AsBareAddress escapes the characters at which an address in prose would end too soon.
func AsBareAddress(address string) string {
	for end := len(bareAddress(address)); end < len(address); end = len(bareAddress(address)) {
		_, size := utf8.DecodeRuneInString(address[end:])
		escapes := ""
		for _, c := range []byte(address[end : end+size]) {
			escapes += fmt.Sprintf("%%%02X", c)
		}
		address = address[:end] + escapes + address[end+size:]
	}
	return address
}

// URL returns what a browser is given for an external link or definition. It has no escapes
// of Markdown or HTML and no spaces, and always has a scheme.
func (x *Index) URL(link *Link) string {
	url := EncodeSpaces(unescape(link.Destination.Of(x.Text), link.Kind == MarkdownLink))
	switch {
	case strings.HasPrefix(url, "//"):
		return "https:" + url
	case strings.HasPrefix(url, wwwPrefix):
		return "http://" + url // as GitHub does
	}
	return url
}

const wwwPrefix = "www."

// bareStarts are how a bare address can start, as in GitHub's autolinks.
var bareStarts = []string{"https://", "http://", wwwPrefix}

// withBareTriggers adds the first punctuation of each of bareStarts to a set of triggers.
func withBareTriggers(triggers *[256]bool) *[256]bool {
	more := *triggers
	more[':'], more['.'] = true, true
	return &more
}

// scanBareAddress records the address whose first punctuation is at offset at. It consumes
// nothing, so that the text has the same links as in a scan without addresses.
func (s *scanner) scanBareAddress(at int, run Span) {
	if at < s.bareEnd || s.html.inCode > 0 || s.html.link != None {
		return
	}
	i := slices.IndexFunc(bareStarts, func(prefix string) bool {
		start := at - strings.IndexAny(prefix, ":.")
		end := start + len(prefix)
		return start >= run.Start && end < run.End && s.Text[start:end] == prefix
	})
	if i < 0 {
		return
	}
	start := at - strings.IndexAny(bareStarts[i], ":.")
	if start > run.Start && continuesWord(s.buf[start-1], bareStarts[i]) {
		return
	}
	text := bareAddress(s.Text[start:run.End])
	s.bareEnd = start + len(text)
	host, _ := utf8.DecodeRuneInString(text[min(len(text), len(bareStarts[i])):])
	if unicode.IsLetter(host) || unicode.IsDigit(host) {
		address := Span{Start: start, End: s.bareEnd}
		s.Links = append(s.Links, Link{Span: address, Text: address, Destination: address, Block: s.block})
	}
}

// continuesWord reports whether a prefix that follows a byte is the middle of something else.
func continuesWord(before byte, prefix string) bool {
	if prefix == wwwPrefix {
		return strings.IndexByte(" \t\n*_~(>", before) < 0
	}
	return util.IsAlphaNumeric(before) || before == '+'
}

// bareAddress returns the address that starts a text. It ends at white space, at markup, or
// at a bracket that it did not open. Punctuation at its end belongs to the sentence.
func bareAddress(text string) string {
	depth := 0
	end := strings.IndexFunc(text, func(r rune) bool {
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		isWidePunctuation := r > unicode.MaxASCII && unicode.IsPunct(r) && !unicode.Is(unicode.Pd, r)
		return depth < 0 || unicode.IsSpace(r) || isWidePunctuation || strings.ContainsRune("<>\"`", r)
	})
	if end >= 0 {
		text = text[:end]
	}
	return strings.TrimRight(text, `?!.,:;*_~'\`)
}
