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
)

// Has reports whether any of the switches is on.
func (s Syntax) Has(switches Syntax) bool { return s&switches != 0 }
