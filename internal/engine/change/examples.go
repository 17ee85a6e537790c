package change

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// maxExamplePages is how many pages are searched for a link to take the style from.
const maxExamplePages = 64

// example is a path in the style that a completion should have. A move keeps a link's
// own style, but a new link has none yet.
type example struct {
	path   string
	manner flavor.Manner
	route  flavor.Route
}

// allows reports whether a link in the example's style may take a route. A bare name shows no
// start of its own, since in the page's folder it is also a path.
func (e *example) allows(route flavor.Route) bool {
	isBareName := e.route.IsGuess() && !strings.Contains(e.path, "/")
	return e.route.Allows(route) || isBareName && route.Start == flavor.ByName
}

// plainExample returns the style for a link to a target, going only by what is typed.
func (c *completer) plainExample(ctx context.Context, target tree.Entry) *example {
	if on := c.From.Site; on != nil && c.Link.Kind.IsURL() && path.IsAbs(c.typed) {
		if table, err := on.Table(ctx); err == nil && len(table.URLs(target.Path)) > 0 {
			url := on.Base.Prefix(table.URLs(target.Path)[0])
			return &example{path: scan.Encode(url, c.Link.Kind), manner: flavor.AsURL}
		}
	}
	folder, _ := path.Split(c.typed)
	name := folder + resolve.Placeholder
	if c.Link.Kind != scan.WikiLink {
		name += path.Ext(target.Path)
	}
	return &example{path: scan.Encode(name, c.Link.Kind), manner: flavor.OnGitHub}
}

// findExample returns the style of the nearest sound link on the draft's site that starts as
// the draft does, and leads to Markdown or else to another kind of file. It may return nil.
func (c *completer) findExample(ctx context.Context, toMarkdown bool) *example {
	likelyDir := func(doc *resolve.Document) string {
		if likely := c.snapshot.LikelySite(ctx, doc); likely != nil {
			return likely.Dir
		}
		return ""
	}
	ownDir := likelyDir(c.From)
	if c.From.Site == nil && ownDir == "" || c.Link.Kind == scan.WikiLink || c.Link.Kind.HasOwnPaths() {
		return nil
	}
	for _, entry := range c.nearestPages(ctx) {
		doc, err := c.snapshot.Markdown(ctx, entry, tree.Guarded)
		if err != nil || doc.Site != c.From.Site || likelyDir(doc) != ownDir {
			continue
		}
		if entry.Real == c.From.Path {
			doc = c.From // Here the draft can be told from the other links.
		}
		for _, link := range doc.Links(doc.Whole()) {
			isDraft := doc == c.From && link.Destination == c.Link.Destination
			if isDraft || !c.startsAlike(&link) {
				continue
			}
			v, err := c.snapshot.Probe(ctx, doc, &link)
			isSound := err == nil && v.Status == resolve.Valid && !v.Landing.Route.IsLoose
			if isSound && v.Target.IsMarkdown() == toMarkdown && v.Landing.Route.Start != flavor.ByLabel {
				_, manner := readersOf(ctx, c.snapshot, doc, &link, &v)
				return &example{path: link.Parts().Path, manner: manner, route: v.Landing.Route}
			}
		}
	}
	return nil
}

// startsAlike reports whether a link is of the draft's kind, and starts where the draft
// does: at the root or not. A bare word may start anywhere.
func (c *completer) startsAlike(link *resolve.Link) bool {
	switch {
	case link.Kind != c.Link.Kind || link.Path == "" || link.Path == "/":
		return false
	case link.Parts().Tag != c.Link.Parts().Tag:
		return false
	case !strings.Contains(c.typed, "/"):
		return true
	}
	isAlias := func(name string) bool { return strings.HasPrefix(name, "@") }
	return path.IsAbs(link.Path) == path.IsAbs(c.typed) && isAlias(link.Path) == isAlias(c.typed)
}

// nearestPages returns the draft's own file, and then the Markdown in ever wider folders around it.
func (c *completer) nearestPages(ctx context.Context) []tree.Entry {
	pages := []tree.Entry{c.From.Entry()}
	names, err := c.snapshot.Tree().Names(ctx)
	for inner := c.From.At; inner != "." && err == nil; inner = path.Dir(inner) {
		prefix := strings.TrimPrefix(path.Dir(inner)+"/", "./")
		first, _ := slices.BinarySearch(names.Paths, prefix)
		for _, name := range names.Paths[first:] {
			if len(pages) == maxExamplePages || !strings.HasPrefix(name, prefix) {
				break
			}
			entry, err := c.snapshot.Tree().Stat(name)
			if err == nil && entry.IsMarkdown() && !tree.Holds(inner, name) {
				pages = append(pages, entry)
			}
		}
	}
	return pages
}
