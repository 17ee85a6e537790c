package render

import (
	"html"
	"path"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
)

// place is an offset in the file that has a path after symlinks. It tells an anchor by where
// its target starts, and a link by where its destination does.
type place struct {
	path  string
	start int
}

func placeOf(target resolve.Target) place { return place{target.Real, target.Span.Start} }

// pageLink is a link that a first pass met, for Request.LinkWithin.
type pageLink struct {
	at       place
	target   resolve.Target
	fragment string // as Destination has it
}

// inward says how the links of a page lead to text that the page itself shows.
type inward struct {
	fragments map[place]string // by link
	// kept has the blocks whose ids must stay, and marks the ids to put before some embeds.
	kept  map[place]bool
	marks map[citedText]string
	// owners has the place that each id on the page leads to.
	owners map[string]place
}

// linkInward works out from a first pass, and its headings, which links can stay on the page.
func (in *inliner) linkInward(headings []Heading) inward {
	w := inward{
		fragments: map[place]string{},
		kept:      map[place]bool{},
		marks:     map[citedText]string{},
		owners:    map[string]place{},
	}
	own := in.pack.Sources[0]
	for _, heading := range headings {
		w.owners[heading.ID] = place{}
	}
	for _, a := range scan.AnchorsIn(own.Doc.Index.Anchors, own.Span) {
		id, _, _ := writtenID(own.Doc.Index, a)
		w.owners[id] = place{}
		w.owners[a.Name] = place{}
	}
	ids := in.idsByPlace(headings)
	for _, link := range in.links {
		if in.replaced[link.at] {
			continue
		}
		if fragment, ok := w.fragmentFor(link, in.shown[link.target.Real], ids); ok {
			w.fragments[link.at] = fragment
		}
	}
	return w
}

// fragmentFor returns the id at which the page shows a link's target, if it does. shown has the
// templates of the target's file, and ids those of the page's headings.
func (w *inward) fragmentFor(link pageLink, shown []*template, ids map[place]string) (id string, ok bool) {
	target, at := link.target, placeOf(link.target)
	if id, ok := ids[at]; ok && target.Type == resolve.Header {
		return id, true
	}
	for _, t := range shown {
		if target.Type == resolve.WholeFile {
			target.Span = t.cited.Doc.Whole()
		}
		hasOwnID := target.Type == resolve.Header || target.Type == resolve.Block
		owner, taken := w.owners[link.fragment]
		switch {
		case !t.cited.Contains(target.Span):
		case hasOwnID && (!taken || owner == at):
			w.owners[link.fragment] = at
			w.kept[at] = true
			return link.fragment, true
		case t.cited.Span == target.Span:
			return w.startOf(t, ids), true
		}
	}
	return "", false
}

// startOf returns the id of the heading that a template starts with. Any other embed is given an id.
func (w *inward) startOf(t *template, ids map[place]string) string {
	doc := t.cited.Doc
	if len(t.headings) > 0 && source.IsBlank(doc.Text[t.spans[0].Start:t.headings[0].At]) {
		if id, ok := ids[place{doc.Path, t.headings[0].Target.Start}]; ok {
			return id
		}
	}
	if !t.isRoot && w.marks[t.cited] == "" {
		base := slug.Of(strings.TrimSuffix(path.Base(doc.Path), path.Ext(doc.Path)))
		id := base
		for n := 1; id == "" || hasKey(w.owners, id); n++ {
			id = base + "-" + strconv.Itoa(n)
		}
		w.owners[id] = place{}
		w.marks[t.cited] = id
	}
	return w.marks[t.cited]
}

func hasKey(owners map[string]place, id string) bool {
	_, ok := owners[id]
	return ok
}

// writeMark writes the anchor that an embed needs, before it is first expanded.
func (in *inliner) writeMark(t *template) {
	if id := in.inward.marks[t.cited]; id != "" && !t.written {
		in.out.write(htmlAnchor(id))
		if !t.isProse {
			in.out.write("\n\n")
		}
	}
}

func htmlAnchor(id string) string { return `<a id="` + html.EscapeString(id) + `"></a>` }
