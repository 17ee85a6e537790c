package excerpt

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Options describe the file that excerpts are copied into.
type Options struct {
	Folder
	// Self, if not nil, is the document that the output is a version of. Its
	// same-file links stay as they are.
	Self *Document
	// Page, if not empty, is the file that the excerpts go into.
	Page          string
	StripComments bool
	// Relink, if not nil, is asked first about each link. If it reports done, its edit is
	// used and the writer does not rebase the link.
	Relink func(*Document, *scan.Link) (edit source.Edit, done bool)
	// MoreEdits, if not nil, returns further edits for each span that is copied, after Relink has
	// seen its links. Each wins over another edit of the same bytes.
	MoreEdits func(*Document, source.Span) []source.Edit
	// Withhold, if not nil, reports whether a footnote must be left behind, though copied text uses it.
	Withhold func(*Document, scan.Definition) bool
}

// Folder is the folder of the output, from which relative links start.
type Folder struct {
	dir     string // from the root; it may start with ".."
	rootDir string // the root's absolute path, if that is known
}

// NewFolder returns the folder at dir, a path from the root. It may lie outside the root
// only if rootDir, the root's absolute path, is given.
func NewFolder(dir, rootDir string) (Folder, error) {
	dir = path.Clean(dir)
	switch {
	case path.IsAbs(dir):
		return Folder{}, fmt.Errorf("output folder %q is not a path from the root", dir)
	case tree.Escapes(dir) && rootDir == "":
		return Folder{}, fmt.Errorf("output folder %q %w, whose own folder is not known", dir, tree.ErrOutside)
	}
	return Folder{dir, rootDir}, nil
}

// PathTo returns the relative path from the folder to name, a path from the root.
func (f Folder) PathTo(name string) string { return tree.Relative(f.onCommonBase(name)) }

// onCommonBase returns the folder and name, a path from the root, as paths from one base.
// That is the root, or the top of the disk if the folder lies outside the root.
func (f Folder) onCommonBase(name string) (dir, target string) {
	if tree.Escapes(f.dir) {
		return path.Join(f.rootDir, f.dir), path.Join(f.rootDir, name)
	}
	return f.dir, name
}

// Writer copies excerpts into one output, in which labels must not collide.
type Writer struct {
	Options
	labels
	// delimiters has, for "%%" and for "$$", the number of spans in the output that hold it.
	delimiters map[string]int
}

// NewWriter returns a writer for an empty output.
func NewWriter(options Options) *Writer { return &Writer{options, newLabels(), map[string]int{}} }

// Reserve announces a span that the output will hold, so that no label or delimiter in
// another span changes its meaning. Reserve all spans before copying any.
func (w *Writer) Reserve(doc *Document, span source.Span) {
	if doc.Index == nil {
		return
	}
	w.takeUndefined(doc, span)
	for _, delimiter := range [...]string{"%%", "$$"} {
		if strings.Contains(span.Of(doc.Text), delimiter) {
			w.delimiters[delimiter]++
		}
	}
}

// escapeStrays returns the edits that escape each unclosed "%%" or "$$" of a span, if it
// could pair with one in another span.
func (w *Writer) escapeStrays(doc *Document, span source.Span) (edits []source.Edit) {
	from, to := source.StartingIn(doc.Index.Strays, span)
	for _, stray := range doc.Index.Strays[from:to] {
		if delimiter := stray.Of(doc.Text); w.delimiters[delimiter] > 1 {
			edits = append(edits, source.Edit{Span: stray, Text: strings.Repeat(`\`+delimiter[:1], 2)})
		}
	}
	return edits
}

// Copy is a span of a Markdown document with its edits worked out.
type Copy struct {
	source.Span
	// Opener and Closer complete a fence or comment that the span cuts.
	Opener, Closer string

	text  string
	edits []source.Edit
}

// Part returns the edited text of a part of the span.
func (c Copy) Part(part source.Span) string { return source.Apply(c.text, part, c.edits) }

// String returns the edited text of the whole span, between Opener and Closer.
func (c Copy) String() string { return c.Opener + c.Part(c.Span) + c.Closer }

// Copy works out the edits that a span of a Markdown document needs in the output, and adds
// the caller's own. The caller must then write the copy.
func (w *Writer) Copy(doc *Document, span source.Span, more []source.Edit) Copy {
	w.Expect(doc, span)
	return w.draft(doc, span, more)
}

// draft is like Copy, but does not assume that the copy will be written.
func (w *Writer) draft(doc *Document, span source.Span, more []source.Edit) Copy {
	c := Copy{Span: span, text: doc.Text}
	c.edits = slices.Concat(w.rebase(doc, span), w.relabel(doc, span), w.escapeStrays(doc, span), more)
	if w.Self != nil { // Includes are being expanded, so the lines around a list of them must go.
		from, to := source.StartingIn(doc.Index.IncludeMarks, span)
		for _, mark := range doc.Index.IncludeMarks[from:to] {
			c.edits = append(c.edits, source.Edit{Span: mark})
		}
	}
	if w.MoreEdits != nil {
		c.edits = append(w.MoreEdits(doc, span), c.edits...)
	}
	if w.StripComments {
		c.edits = append(c.edits, CommentEdits(doc, span, "")...)
	}
	source.SortEdits(c.edits)
	c.Opener, c.Closer = frame(doc, span, w.StripComments)
	return c
}

// StandAlone is like Copy, but also removes the indent of the span's containers and its blank
// last lines. It does not assume that the copy will be written: if it is, call Expect.
func (w *Writer) StandAlone(doc *Document, span source.Span, more ...source.Edit) Copy {
	if content := source.Trim(doc.Text, span); content.Len() > 0 {
		span.End = min(span.End, doc.Lines().Whole(content).End)
	}
	return w.draft(doc, span, append(Outdent(doc, span, Indent(doc, span)), more...))
}

// Definitions returns the text of the footnotes and link definitions that the spans copied
// since the last call use, and that the output does not have yet.
func (w *Writer) Definitions() string {
	var links, blocks []string
	// Copying a footnote adds the definitions that it uses to w.used.
	for i := 0; i < len(w.used); i++ {
		used := w.used[i]
		definition := used.doc.Index.Definitions[used.index]
		if w.present[used] {
			continue
		}
		if definition.Footnote && w.Withhold != nil && w.Withhold(used.doc, definition) {
			continue
		}
		outdent := Outdent(used.doc, definition.Span, columnOf(used.doc, definition.Start))
		if text := w.Copy(used.doc, definition.Span, outdent).String(); definition.Footnote {
			blocks = append(blocks, text)
		} else if text != "" {
			links = append(links, text)
		}
	}
	w.used = w.used[:0]
	if len(links) > 0 {
		blocks = append(blocks, strings.Join(links, "\n"))
	}
	return strings.Join(blocks, "\n\n")
}
