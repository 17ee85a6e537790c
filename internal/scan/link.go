package scan

import "slices"

// LinkKind is the syntax of a Link.
type LinkKind uint8

// The kinds of link.
const (
	MarkdownLink LinkKind = iota
	WikiLink
	HTMLLink
	// IncludeLink has a destination of a path and, after ":", "#" or from "{", a part.
	IncludeLink
	// RefLink is Hugo's ref or relref. Its destination is the argument.
	RefLink
	// RouteLink is MDX's <Link to="...">, which a router follows.
	RouteLink
	// PathLink is a code span that is just a path.
	PathLink
	// ImportLink is the @path of an agent's instruction file.
	ImportLink
)

var linkKindNames = [...]string{
	MarkdownLink: "markdown", WikiLink: "wiki",
	HTMLLink: "html", IncludeLink: "include", RefLink: "ref", RouteLink: "route", PathLink: "path", ImportLink: "import",
}

// String returns the kind as parser.LinkKind spells it.
func (k LinkKind) String() string { return linkKindNames[k] }

// LinkKindOf reverses String. An unknown name is taken for a Markdown link.
func LinkKindOf[Name ~string](name Name) LinkKind {
	return LinkKind(max(0, slices.Index(linkKindNames[:], string(name))))
}

// Link is one link, image or embed.
type Link struct {
	Span
	Text        Span
	Destination Span // as written; for a reference, in its definition
	Trailing    string
	Block       int32 // None in front matter
	Kind        LinkKind
	Embed       bool
	// Literal is set for an include whose text is shown as code.
	Literal bool
	Flaw    Flaw
}

// Flaw is what keeps CommonMark from reading a Link as one.
type Flaw uint8

// The flaws.
const (
	Sound Flaw = iota
	// Spaced is a destination with bare spaces.
	Spaced
	// NoDefinition is [text][label] or [label][]. The destination is the label.
	NoDefinition
	// isExternal marks a link that the scanner is about to drop.
	isExternal
)
