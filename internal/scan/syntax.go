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
	// WaryWikilinks leaves [[1]] to a definition of that label, and reads
	// [["a", "b"]] as text.
	WaryWikilinks
	// NoteImages makes ![](note.md) an embed.
	NoteImages
	// BlockIDs are " ^id" at the end of a line.
	BlockIDs
	// PercentComments hide what stands between "%%" and "%%".
	PercentComments
	// HeadingIDs are "{#id}" at the end of a heading.
	HeadingIDs
	// PathSpans and Imports make Mentions of code spans, and of @path.
	PathSpans
	Imports

	// MDX has no indented code and no HTML blocks. Tags may span lines, braces
	// hold JavaScript, and an imported partial is an include.
	MDX
	// PythonBlocks is how Python-Markdown reads: HTML is raw up to its closing tag,
	// a definition may follow any line and the last one wins, and a destination
	// may hold spaces.
	PythonBlocks
	// MarkdownInHTML exempts an element with a "markdown" attribute from that.
	MarkdownInHTML
	// TightHeadings need no space after "#".
	TightHeadings
	// NoRawHTML drops the links and ids in HTML.
	NoRawHTML
	// Admonitions ("!!! note"), Details ("??? note") and Tabs (`=== "One"`) have a
	// body of Markdown, indented by four.
	Admonitions
	Details
	Tabs
	// DefinitionLists are a term, and ": text" below it.
	DefinitionLists
	// Containers are lines that start with ":::" or "///", around Markdown.
	Containers
	// Attributes are "{#id}" after a paragraph or a piece of one.
	Attributes
	// Shortcodes are Hugo's {{< name >}} and {{% name %}}.
	Shortcodes
	// Snippets (--8<--), BookIncludes ({{#include}}) and ViteIncludes
	// (<!--@include:--> and <<<) put a file's text in their place.
	Snippets
	BookIncludes
	ViteIncludes

	// The rest change the text of a heading, from which its id is made.

	// AltInHeadings counts an image's description.
	AltInHeadings
	// SmartDashes turns "--" and "---" into dashes.
	SmartDashes
	// SmartSymbols turns "(c)", "-->" and the like into symbols.
	SmartSymbols
	// EmojiCodes drops such as ":tada:".
	EmojiCodes
	// RawEntities leaves "&amp;" as it is written.
	RawEntities
)

// Dialect is all that the reading of a text depends on.
type Dialect struct {
	Syntax
	// Verbatim has the shortcodes whose body is not Markdown, and Including those
	// that bring in the page that they name. A space follows each name.
	Verbatim, Including string
}

// Has reports whether any of the switches is on.
func (s Syntax) Has(switches Syntax) bool { return s&switches != 0 }
