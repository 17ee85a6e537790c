package strategy

import (
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// unseen matches a block that holds only comments and empty HTML anchors.
var unseen = memo.Regexp(`^(?:\s|<!--(?:[^-]|-[^-]|--+[^->])*--+>|%%(?:[^%]|%[^%])*%%|` +
	`\{/\*[^*]*\*/\}|<a\s[^>]*(?:/>|>\s*</a>))*$`)

// leadOfMarkdown returns the first block that a reader sees. If that is a heading, the next
// one comes with it, unless it is a heading too.
func leadOfMarkdown(target validator.Target) []parser.Span {
	text := target.Document.Content()
	isSeen := func(b parser.Block) bool {
		return b.Kind != parser.BlockOther && !unseen().MatchString(text[b.Span.Start:b.Span.End])
	}
	blocks := target.Blocks()
	first := slices.IndexFunc(blocks, isSeen)
	if first < 0 {
		return nil
	}
	inner := first // A section inside a quote or a list item may fill it.
	for inner+1 < len(blocks) && blocks[inner+1].Depth > blocks[inner].Depth {
		inner++
	}
	if !isHeading(blocks[inner]) {
		return []parser.Span{blocks[first].Span}
	}
	heading, rest := blocks[inner].Span, blocks[inner+1:]
	next := slices.IndexFunc(rest, isSeen)
	if next < 0 || isHeading(rest[next]) {
		return []parser.Span{heading}
	}
	if next == 0 {
		return []parser.Span{{Start: heading.Start, End: rest[0].Span.End}}
	}
	return []parser.Span{heading, rest[next].Span}
}

// leadOfCode returns the head of a cited declaration, with those of its overloads. Of a file it
// returns the opening comment, and of lines or a region the first head, or else that comment.
func leadOfCode(target validator.Target, declarations []validator.Declaration) (heads []parser.Span) {
	if target.AnchorType == "" || len(declarations) == 0 {
		return []parser.Span{openingComment(target)}
	}
	name := declarations[0].Name
	if target.AnchorType == validator.AnchorSymbol {
		name = target.AnchorName
	}
	for _, d := range declarations {
		if d.Name == name {
			heads = append(heads, d.Head)
		}
	}
	return heads
}

// comment matches the comment or docstring at the start of a text, in the usual syntaxes.
// Its group leaves out blank lines and a shebang before it.
var comment = memo.Regexp(`^(?:#![ /][^\r\n]*)?(?:\s*[\r\n])?((?:` + lineComment + `)+|` + blockComment + `)`)

const (
	lineComment  = `[ \t]*(?:(?://|#[ \t#]|--[ \t]|;)[^\r\n]*|#|--)(?:\r\n?|\n|$)`
	blockComment = `[ \t]*(?s:/\*.*?\*/|<!--.*?-->|r?""".*?"""|r?'''.*?''')`
)

// boilerplate matches a comment that is for lawyers or for tools.
var boilerplate = memo.Regexp(`(?i)copyright|SPDX-|licensed (?:under|to)|^// ?(?:go:|\+)build|^#.*coding[:=]`)

// openingComment returns the first comment above all code, or an empty span. It passes over
// boilerplate, such as a licence, if another comment follows.
func openingComment(target validator.Target) (first parser.Span) {
	if len(target.Text) != target.Span.End-target.Span.Start {
		return first // An include has changed the text, so offsets in it are not the file's.
	}
	for at := 0; ; {
		match := comment().FindStringSubmatchIndex(target.Text[at:])
		if match == nil {
			return first
		}
		text := strings.TrimRight(target.Text[at+match[2]:at+match[3]], "\r\n")
		start := target.Span.Start + at + match[2]
		span := parser.Span{Start: start, End: start + len(text)}
		if !boilerplate().MatchString(text) {
			return span
		}
		if at == 0 {
			first = span
		}
		at += match[1]
	}
}
