package scan

// Syntax is a set of switches. The empty set is CommonMark with tables and
// footnotes; a flavour opts in to all else.
type Syntax uint64

// The switches.
const (
	// Metadata is YAML or TOML front matter.
	Metadata Syntax = 1 << iota
	// Math hides what stands between "$$" and "$$", and between "$" and "$" on a line.
	Math
	// HTMLHeadings makes <h1> to <h6> end the section before them.
	HTMLHeadings
	// SpacedLinks takes [a](b c.md) for a link. Without it, that is a near miss.
	SpacedLinks
	// Wikilinks are [[note]] and ![[note]], and front matter values that are one
	// link in quotes.
	Wikilinks
	// WaryWikilinks reads [[1]] as a reference link if "[1]:" is defined, and
	// [["a", "b"]] as text.
	WaryWikilinks
	// NoteImages makes ![](note.md) an embed.
	NoteImages
	// BlockIDs are " ^id" at the end of a line.
	BlockIDs
	// PercentComments hide what stands between "%%" and "%%".
	PercentComments
	// HeadingIDs are "{#id}" at the end of a heading, and MDX's "{/*id*/}" and "[#id]".
	HeadingIDs
	// Labels are MyST's "(name)=", on a line before the block that they name.
	Labels
	// PathSpans makes a mention of each code span that could be a path, and of the paths
	// in [Source: ...].
	PathSpans
	// Imports makes a mention of each @path, as in an agent's instruction file.
	Imports
	// EditorLinks are Kiro's #[[file:path]] and Cursor's [text](mdc:path).
	EditorLinks
	// LinksInRawHTML reads the Markdown in an element that Kramdown would leave raw, if it
	// holds a link. GitHub may show that link.
	LinksInRawHTML

	// MDX has no indented code and no HTML blocks. Tags may span lines, braces
	// hold JavaScript, and an imported partial is an include.
	MDX
	// PythonBlocks is how Python-Markdown reads: HTML is raw up to its closing tag,
	// a definition may follow any line and the last one wins, and a destination
	// may hold spaces.
	PythonBlocks
	// MarkdownInHTML reads Markdown in an element with a "markdown" attribute, which
	// PythonBlocks would leave raw.
	MarkdownInHTML
	// TightHeadings need no space after "#".
	TightHeadings
	// NoRawHTML drops the links and ids in HTML.
	NoRawHTML
	// Admonitions are "!!! note", with a body of Markdown indented by four.
	Admonitions
	// Details are "??? note", a collapsible admonition.
	Details
	// Tabs are `=== "One"`, with a body of Markdown indented by four.
	Tabs
	// DefinitionLists are a term, and ": text" below it.
	DefinitionLists
	// Containers are lines that start with ":::" or "///", around Markdown.
	Containers
	// Attributes are "{#id}" after a paragraph or a piece of one.
	Attributes
	// Shortcodes are Hugo's {{< name >}} and {{% name %}}.
	Shortcodes
	// Snippets are the includes of MkDocs: --8<-- "path".
	Snippets
	// TagIncludes are the includes of a plugin of MkDocs: {% include-markdown "path" %}.
	TagIncludes
	// Dedented is for a file whose parts lose their indent when they are included. It has no indented code.
	Dedented
	// BookIncludes are the includes of mdBook: {{#include path}}.
	BookIncludes
	// ViteIncludes are the includes of VitePress: <!--@include: path--> and <<< path.
	// The switch also makes [[toc]] text, and the href of an SVG <use> or <image> an embed.
	ViteIncludes
	// JSONMetadata is front matter that is a JSON object, as in Hugo.
	JSONMetadata
	// PageLinks are the links and pictures that Starlight takes from front matter.
	PageLinks
	// AliasedImports takes every import of MDX with a "/" in its path for a file of the site.
	AliasedImports
	// Components are those of Mintlify: <Tab>, <Accordion> and others are anchors, and
	// <Snippet file="path"> is an include.
	Components
	// Liquid is the {% tags %} and {{ outputs }} of Jekyll.
	Liquid
	// Kramdown adjusts PythonBlocks and Attributes to Jekyll's parser. Attributes start with
	// "{:" and may stand above or below a heading, and {::comment} hides text.
	Kramdown

	// The rest change the text of a heading, from which its id is made.

	// AltInHeadings keeps an image's description in the text.
	AltInHeadings
	// SmartDashes turns "--" and "---" into dashes.
	SmartDashes
	// SmartyPants turns "--" into a dash but not "---", curls quotes, and makes "..." one character.
	SmartyPants
	// SmartSymbols turns "(c)", "-->" and the like into symbols.
	SmartSymbols
	// EmojiCodes drops codes such as ":tada:".
	EmojiCodes
	// RawEntities leaves "&amp;" as it is written.
	RawEntities
)

// Dialect is every setting that a scan depends on. Its lists of names are strings, with
// a space after each name, so that dialects can be compared with ==.
type Dialect struct {
	Syntax
	// Verbatim lists the shortcodes whose body is not Markdown.
	Verbatim string
	// Including lists the shortcodes and {% tags %} that include the file that they name.
	Including string
	// Remote lists the Liquid variables that hold the address of another site.
	Remote string
}

// Has reports whether any of the switches is on.
func (s Syntax) Has(switches Syntax) bool { return s&switches != 0 }
