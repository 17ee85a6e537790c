package flavor

import "github.com/mdpluck/mdpluck/internal/tree"

// Route says how a path reached its file on a site whose rules are guessed, which is the
// style that a move must keep. It is the zero value for any other path.
type Route struct {
	Start  Start
	Naming Naming
	// Prefix and Base are for a path that starts at the root. Prefix is the part of the
	// path that stands for the folder Base, such as "/docs/" for "content".
	Prefix, Base string
	// IsLoose is set if the path fits the file only in part, and may mean another page.
	IsLoose bool
}

// Start is where a route starts.
type Start uint8

// The starts. The examples lead from the page a/b.md to a/c.md.
const (
	NoRoute   Start = iota
	AtRoot          // /a/c
	AtFolder        // c
	BelowURL        // ../c, since the page's URL is /a/b/
	BesideURL       // a/c, were the page a/index.md with the URL /a
	ByName          // c, in whichever folder
	ByLabel         // the label of a heading in it
)

// Naming is how a file's route follows from the file.
type Naming uint8

// The namings. The examples are for 01-news/2024-05-06-pears.md.
const (
	Plain       Naming = iota // news/pears
	Verbatim                  // 01-news/2024-05-06-pears
	Dated                     // news/2024/05/06/pears
	Slugged                   // news/ and the slug in its front matter
	Permalinked               // the permalink in its front matter
)

// IsGuess reports whether the path was found as a route.
func (r Route) IsGuess() bool { return r.Start != NoRoute }

// Allows reports whether a link that took this route may take another after a change.
// Routes match generously, so a link that a move has broken may still find its file by
// a looser match than before. That must not count.
func (r Route) Allows(other Route) bool {
	switch {
	case !other.IsGuess():
		return true
	case !r.IsGuess():
		return false
	case other.Naming == Permalinked && other.Start == AtRoot:
		return r.Start == AtRoot
	case r.Start == AtRoot:
		return other.Start == AtRoot && tree.Holds(other.Base, r.Base)
	case r.Start == ByName: // In the page's own folder, a name is also a path.
		return other.Start == ByName || other.Start == AtFolder
	case r.Start == BesideURL: // For a page that is no index, the two are the same.
		return other.Start == BesideURL || other.Start == AtFolder
	}
	return other.Start == r.Start
}
