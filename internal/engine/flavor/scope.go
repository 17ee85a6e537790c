package flavor

// Scope says how an entry of a site's config names its page, and among which pages.
type Scope struct {
	Names Names
	// Dir is the folder at which the name of a file, a folder or an id starts.
	Dir string
	// Within is whatever else the generator needs, such as a language or a prefix of URLs.
	Within string
}

// Names is what an entry gives.
type Names uint8

// What entries give. The examples are for guide/pots.md.
const (
	NamesFile     Names = iota // guide/pots.md
	NamesFolder                // guide, for all the pages in it
	NamesID                    // guide/pots
	NamesURL                   // /guide/pots/
	NamesRedirect              // the URL to which a redirect leads
)

// IsURL reports whether the entry is written as a URL.
func (n Names) IsURL() bool { return n == NamesURL || n == NamesRedirect }
