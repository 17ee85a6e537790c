package scan

// LinkKind is the syntax of a Link.
type LinkKind uint8

// The kinds of link.
const (
	// MarkdownLink is an inline or reference link, or an image.
	MarkdownLink LinkKind = iota
	// WikiLink is [[note]] or ![[note]].
	WikiLink
	// HTMLLink is an href, src, srcset or poster attribute.
	HTMLLink
	// IncludeLink is a generator's directive that puts a file's text in its place.
	// After the path, ":", "#" or "{" starts the name or the lines of a part.
	IncludeLink
	// RefLink is Hugo's ref or relref. Its destination is the shortcode's argument.
	RefLink
	// RouteLink is MDX's <Link to="...">, or an address given to a shortcode.
	RouteLink
	// PathLink is a code span that holds just a path.
	PathLink
	// ImportLink is the @path of an agent's instruction file.
	ImportLink
	// ModuleLink is a file that MDX imports or requires, other than a partial in use.
	ModuleLink
	// SourceLink is one of the paths in [Source: a.md#keys, b.md].
	SourceLink
	// KiroLink is #[[file:path]].
	KiroLink
	// CursorLink is [text](mdc:path). Its destination starts after the colon.
	CursorLink
	// CustomLink is found by a caller's function. Its destination stands nowhere in the text.
	CustomLink
	// LiquidTagLink is a destination that Jekyll's link or post_url tag makes of a file's name.
	LiquidTagLink
	// LiquidURLLink is a destination that Liquid makes of a URL, as in {{ site.baseurl }}/a.html.
	LiquidURLLink
	// QuoteLink is a comment that names the source of a quote: <!-- sync: m.go#Sum -->.
	QuoteLink
	// EntryLink is a value in a site's config that names a page by its file or its id.
	EntryLink
	// EntryURLLink is a value in a site's config that names a page by its URL.
	EntryURLLink
)

// trait is something that several kinds of link have in common.
type trait uint16

const (
	isURL trait = 1 << iota
	isDirective
	isMention
	alwaysEmbeds
	citesPath
	startsAtRoot
	startsAtFile
	isCustom
	isWrapped
	isEntry
)

var linkKinds = [...]struct {
	name   string
	traits trait
}{
	MarkdownLink: {"markdown", isURL},
	WikiLink:     {"wiki", 0},
	HTMLLink:     {"html", isURL},
	IncludeLink:  {"include", isDirective | alwaysEmbeds},
	RefLink:      {"ref", isDirective},
	RouteLink:    {"route", isURL},
	PathLink:     {"path", isMention | citesPath},
	ImportLink:   {"import", isMention | startsAtFile | alwaysEmbeds},
	ModuleLink:   {"module", isDirective},
	SourceLink:   {"source", isMention | citesPath},
	KiroLink:     {"kiro", startsAtRoot | alwaysEmbeds},
	CursorLink:   {"cursor", startsAtRoot | isURL},
	CustomLink:   {"custom", isCustom},

	LiquidTagLink: {"liquid-tag", isDirective | isWrapped},
	LiquidURLLink: {"liquid-url", isDirective | isWrapped | isURL},
	QuoteLink:     {"quote", isMention | startsAtFile},
	EntryLink:     {"entry", isEntry},
	EntryURLLink:  {"entry-url", isEntry | isURL},
}

func (k LinkKind) has(traits trait) bool { return linkKinds[k].traits&traits != 0 }

// IsURL reports whether the destination is written as a URL, with percent escapes.
func (k LinkKind) IsURL() bool { return k.has(isURL) }

// IsDirective reports whether only a site generator follows links of this kind.
// GitHub shows them as text.
func (k LinkKind) IsDirective() bool { return k.has(isDirective) }

// IsWrapped reports whether the destination has a [Wrapper] around its path.
func (k LinkKind) IsWrapped() bool { return k.has(isWrapped) }

// IsEntry reports whether links of this kind stand in a site's config.
func (k LinkKind) IsEntry() bool { return k.has(isEntry) }

// IsMention reports whether text of this kind is a link only if it names a file.
func (k LinkKind) IsMention() bool { return k.has(isMention) }

// CitesPath reports whether links of this kind are paths in prose, which count only if the
// user asks for them. Such a path may start in several places, or be just a file's name.
func (k LinkKind) CitesPath() bool { return k.has(citesPath) }

// StartsAtRoot reports whether the path starts at the folder that an agent's editor has open.
func (k LinkKind) StartsAtRoot() bool { return k.has(startsAtRoot) }

// StartsAtFile reports whether a relative path starts at the link's file, and nowhere else.
func (k LinkKind) StartsAtFile() bool { return k.has(startsAtFile) }

// HasOwnPaths reports whether the kind has a rule for paths of its own, which is the
// same in every flavour and on every site.
func (k LinkKind) HasOwnPaths() bool { return k.has(isMention | startsAtRoot | isCustom) }

// HasLooseFragments reports whether no browser follows links of this kind, so that a
// fragment may also name lines, or the label of an item.
func (k LinkKind) HasLooseFragments() bool {
	return k.has(citesPath|startsAtRoot|isCustom) || k == QuoteLink
}

// AlwaysEmbeds reports whether the target's text becomes part of the linking
// text, whatever kind of file it is.
func (k LinkKind) AlwaysEmbeds() bool { return k.has(alwaysEmbeds) }

// CanBeExternal reports whether a scheme or a drive letter in the destination
// means what it does in a URL. In the name of a note or a file it is just text.
func (k LinkKind) CanBeExternal() bool { return k.has(isURL | isDirective) }

// String returns the kind as parser.LinkKind spells it.
func (k LinkKind) String() string { return linkKinds[k].name }

// LinkKindOf reverses String. An unknown name is taken for a Markdown link.
func LinkKindOf[Name ~string](name Name) LinkKind {
	for kind := range linkKinds {
		if linkKinds[kind].name == string(name) {
			return LinkKind(kind)
		}
	}
	return MarkdownLink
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
