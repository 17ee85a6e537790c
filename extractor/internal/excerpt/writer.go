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
	// Relink, if not nil, may edit a link in place of the writer, and More adds edits to a span.
	Relink func(*Document, *scan.Link) (edit source.Edit, done bool)
	More   func(*Document, source.Span) []source.Edit
	// Withhold, if not nil, names footnotes that must not come along.
	Withhold func(*Document, scan.Definition) bool
}

// Folder is the folder of the output.
type Folder struct {
	dir, rootDir string
}

// NewFolder takes the folder from the root. It may lie outside the root only if
// the root's own folder is known.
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

// WayTo returns the path from the folder to one from the root.
func (f Folder) WayTo(name string) string { return tree.Relative(f.rooted(name)) }

// rooted returns the folder and a path from the root in a form in which the way
// between them can be worked out, even if the folder lies outside the root.
func (f Folder) rooted(name string) (dir, target string) {
	if tree.Escapes(f.dir) {
		return path.Join(f.rootDir, f.dir), path.Join(f.rootDir, name)
	}
	return f.dir, name
}

// Writer copies excerpts into one output, in which labels must not collide.
type Writer struct {
	Options
	labels
	// delimiters counts the spans in the output that hold "%%", and "$$".
	delimiters map[string]int
}

// NewWriter returns a writer for an empty output.
func NewWriter(options Options) *Writer { return &Writer{options, newLabels(), map[string]int{}} }

// Reserve announces a span of the output, so that no other changes its meaning.
// Call it before any span is copied.
func (w *Writer) Reserve(doc *Document, span source.Span) {
	if doc.Index == nil {
		return
	}
	w.reserve(doc, span)
	for _, delimiter := range [...]string{"%%", "$$"} {
		if strings.Contains(span.Of(doc.Text), delimiter) {
			w.delimiters[delimiter]++
		}
	}
}

// escapeStrays keeps a lone "%%" or "$$" from pairing with one in another span.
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

func (c Copy) String() string { return c.Opener + c.Part(c.Span) + c.Closer }

// Copy prepares a span of a Markdown document for the output, with more edits of
// the caller's.
func (w *Writer) Copy(doc *Document, span source.Span, more []source.Edit) Copy {
	w.Expect(doc, span)
	return w.Draft(doc, span, more)
}

// Draft is like Copy for a span that may not be written. If it is, call Expect.
func (w *Writer) Draft(doc *Document, span source.Span, more []source.Edit) Copy {
	c := Copy{Span: span, text: doc.Text}
	c.edits = slices.Concat(w.rebase(doc, span), w.relabel(doc, span), w.escapeStrays(doc, span), more)
	if w.Self != nil { // Its includes are expanded.
		from, to := source.StartingIn(doc.Index.IncludeMarks, span)
		for _, mark := range doc.Index.IncludeMarks[from:to] {
			c.edits = append(c.edits, source.Edit{Span: mark})
		}
	}
	if w.More != nil {
		c.edits = append(c.edits, w.More(doc, span)...)
	}
	if w.StripComments {
		c.edits = append(c.edits, CommentEdits(doc, span, "")...)
	}
	source.SortEdits(c.edits)
	c.Opener, c.Closer = frame(doc, span, w.StripComments)
	return c
}

// StandAlone drafts a span out of its containers, and less its blank last lines.
func (w *Writer) StandAlone(doc *Document, span source.Span, more ...source.Edit) Copy {
	if content := source.Trim(doc.Text, span); content.Len() > 0 {
		span.End = min(span.End, doc.Lines().Whole(content).End)
	}
	return w.Draft(doc, span, append(Outdent(doc, span, Indent(doc, span)), more...))
}

// Definitions returns the definitions and footnotes that were used since the
// last call, and that the output does not have yet.
func (w *Writer) Definitions() string {
	var links, blocks []string
	// A footnote can use more of them, which lengthens the list.
	for i := 0; i < len(w.used); i++ {
		used := w.used[i]
		definition := used.doc.Index.Definitions[used.index]
		if w.present[used] || definition.Footnote && w.Withhold != nil && w.Withhold(used.doc, definition) {
			continue
		}
		lift := Outdent(used.doc, definition.Span, columnOf(used.doc, definition.Start)) // out of its containers
		if text := w.Copy(used.doc, definition.Span, lift).String(); definition.Footnote {
			blocks = append(blocks, text)
		} else {
			links = append(links, text)
		}
	}
	w.used = w.used[:0]
	if len(links) > 0 {
		blocks = append(blocks, strings.Join(links, "\n"))
	}
	return strings.Join(blocks, "\n\n")
}
