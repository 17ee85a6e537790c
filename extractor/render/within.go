package render

import (
	"cmp"
	"html"
	"maps"
	"path"
	"slices"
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
	// suffixes has the last number that was put after each name, to make an id of it.
	suffixes map[string]int
}

// linkInward works out from a first pass, and its headings, which links can stay on the page.
func (in *inliner) linkInward(headings []Heading) inward {
	w := inward{
		fragments: map[place]string{},
		kept:      map[place]bool{},
		marks:     map[citedText]string{},
		owners:    map[string]place{},
		suffixes:  map[string]int{},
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
	files := map[string]*shownFile{}
	for name, templates := range in.shown {
		files[name] = newShownFile(templates)
	}
	for _, link := range in.links {
		if in.replaced[link.at] {
			continue
		}
		if fragment, ok := w.fragmentFor(link, files[link.target.Real], ids); ok {
			w.fragments[link.at] = fragment
		}
	}
	return w
}

// shownFile is what a page shows of one file.
type shownFile struct {
	whole source.Span
	// bySpan has the first template of each span.
	bySpan map[source.Span]*template
	// outermost has the spans that lie in no other, sorted.
	outermost []source.Span
}

// newShownFile takes at least one template.
func newShownFile(templates []*template) *shownFile {
	f := &shownFile{whole: templates[0].cited.Doc.Whole(), bySpan: map[source.Span]*template{}}
	for _, t := range slices.Backward(templates) {
		f.bySpan[t.cited.Span] = t
	}
	widestFirst := func(a, b source.Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) }
	for _, span := range slices.SortedFunc(maps.Keys(f.bySpan), widestFirst) {
		if n := len(f.outermost); n == 0 || span.End > f.outermost[n-1].End {
			f.outermost = append(f.outermost, span)
		}
	}
	return f
}

// holds reports whether one template has all of a span.
func (f *shownFile) holds(span source.Span) bool {
	_, n := source.StartingIn(f.outermost, source.Span{End: span.Start + 1})
	return n > 0 && f.outermost[n-1].Contains(span)
}

// fragmentFor returns the id at which the page shows a link's target, if it does. shown is the
// target's file, or nil, and ids has those of the page's headings.
func (w *inward) fragmentFor(link pageLink, shown *shownFile, ids map[place]string) (id string, ok bool) {
	target, at := link.target, placeOf(link.target)
	if id, ok := ids[at]; ok && target.Type == resolve.Header {
		return id, true
	}
	if shown == nil {
		return "", false
	}
	if target.Type == resolve.WholeFile {
		target.Span = shown.whole
	}
	hasOwnID := target.Type == resolve.Header || target.Type == resolve.Block
	owner, taken := w.owners[link.fragment]
	if hasOwnID && (!taken || owner == at) && shown.holds(target.Span) {
		w.owners[link.fragment] = at
		w.kept[at] = true
		return link.fragment, true
	}
	if t := shown.bySpan[target.Span]; t != nil {
		return w.startOf(t, ids), true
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
		for id == "" || hasKey(w.owners, id) {
			w.suffixes[base]++
			id = base + "-" + strconv.Itoa(w.suffixes[base])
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
