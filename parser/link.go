package parser

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// Span is a range of bytes of a document's content. Start counts from 0, and
// End is exclusive.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// LinkKind is the syntax in which a link is written.
type LinkKind string

// The kinds of link.
const (
	LinkMarkdown LinkKind = "markdown" // inline or by reference, images too
	LinkWiki     LinkKind = "wiki"     // [[note]] or ![[note]]
	LinkHTML     LinkKind = "html"     // an href, src, srcset or poster attribute
	LinkInclude  LinkKind = "include"  // a generator's directive, or the use of an imported MDX partial
	LinkRef      LinkKind = "ref"      // Hugo's ref or relref
	LinkRoute    LinkKind = "route"    // <Link to="..."> in MDX, or an address given to a shortcode
	LinkPath     LinkKind = "path"     // a code span that names a file; only a validator finds these
	LinkImport   LinkKind = "import"   // @path in an agent's instruction file; likewise
	LinkModule   LinkKind = "module"   // a picture or other media that MDX imports or requires
	LinkSource   LinkKind = "source"   // a path in [Source: a.md#keys]; only a validator finds these
	LinkKiro     LinkKind = "kiro"     // #[[file:path]]
	LinkCursor   LinkKind = "cursor"   // [text](mdc:path), whose Destination starts after the colon
	LinkCustom   LinkKind = "custom"   // what a validator's LinkFinder found

	LinkLiquidTag LinkKind = "liquid-tag" // Jekyll's link or post_url tag; the path is its argument
	LinkLiquidURL LinkKind = "liquid-url" // a URL that Liquid completes, as in {{ site.baseurl }}/a.html
	LinkQuote     LinkKind = "quote"      // <!-- sync: path -->; only a validator finds these

	LinkEntry    LinkKind = "entry"     // a page's file or id in a site's config; only a validator finds these
	LinkEntryURL LinkKind = "entry-url" // a page's URL there; likewise
)

// Link is one link, image or embed whose destination is local.
type Link struct {
	Kind LinkKind
	// Embed is set if the target is shown in place: the link starts with "!",
	// or is an attribute other than href.
	Embed bool

	// Span covers the whole link, or for HTML its opening tag, and Raw is that
	// text. Line and Column are where it starts.
	Span         Span
	Raw          string
	Line, Column int

	// Text is what the reader sees, as written. For a wikilink without a bar,
	// that is its destination.
	Text string

	// Destination covers the destination as written. For a reference link it
	// lies in the definition.
	Destination Span
	// Path, Query and Fragment are the decoded parts of the destination. Path
	// is empty in a link such as #setup. Query keeps its "?"; Fragment has no
	// "#", but keeps the "^" of a block id.
	Path, Query, Fragment string

	// Trailing is what follows the link on its line, up to the next link, with
	// a space in place of each code span. Strategies find their markers in it.
	Trailing string
}

// Comment is a %% or HTML comment, or MDX's {/* */}.
type Comment struct {
	Raw  string // with its delimiters
	Text string // without them or the spaces inside them
}

// Comments returns the comments in l.Trailing, in order. All kinds count in
// every flavour.
func (l Link) Comments() []Comment {
	var comments []Comment
	delimiters := [...]struct {
		opener, closer string
		unclosed       bool // the rest of the text has no closer, so none is looked for again
	}{{opener: "%%", closer: "%%"}, {opener: "<!--", closer: "-->"}, {opener: "{/*", closer: "*/}"}}
	for at := 0; at < len(l.Trailing); at++ {
		for i, d := range delimiters {
			rest, opens := strings.CutPrefix(l.Trailing[at:], d.opener)
			if !opens || d.unclosed {
				continue
			}
			text, _, closes := strings.Cut(rest, d.closer)
			delimiters[i].unclosed = !closes
			if closes {
				raw := l.Trailing[at : at+len(d.opener)+len(text)+len(d.closer)]
				comments = append(comments, Comment{raw, strings.TrimSpace(text)})
				at += len(raw) - 1
				break
			}
		}
	}
	return comments
}

func (d document) Links() []Link {
	links := make([]Link, len(d.Index.Links))
	cursor := source.Cursor{Lines: d.Lines}
	for i := range links {
		found := &d.Index.Links[i]
		link := &links[i]
		*link = Link{
			Kind:        LinkKind(found.Kind.String()),
			Embed:       found.Embed,
			Span:        Span(found.Span),
			Raw:         found.Of(d.Text),
			Text:        found.Text.Of(d.Text),
			Destination: Span(found.Destination),
			Trailing:    found.Trailing,
		}
		link.Line, link.Column = cursor.At(found.Start)
		link.Path, link.Query, link.Fragment = d.Address(found)
	}
	return links
}
