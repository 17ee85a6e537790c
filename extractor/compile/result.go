package compile

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/wire"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// Result is a compilation. Its JSON form is what the CLI prints.
type Result struct {
	// Passages are in the order of the request's grouping.
	Passages []Passage `json:"passages"`
	// Findings has the notes that could not be read, and warnings.
	Findings []validator.Finding `json:"-"`

	compilation compilation
}

// Passage is a run of matching blocks of one note, with the white space
// between them.
type Passage struct {
	Path      string      `json:"path"`
	Span      parser.Span `json:"-"`
	StartLine int         `json:"startLine"`
	EndLine   int         `json:"endLine"`
	// Date is the note's day, week or month. It is empty, and null in JSON, for
	// an undated note.
	Date string `json:"date"`
	// Tags has the tags of the passage's blocks, inherited ones too: in lower case,
	// sorted, and without "#".
	Tags []string `json:"tags"`
	// Text is the span as it is written, except that a nested list item without
	// its parent loses its outer indent. Links are not rebased.
	Text string `json:"text"`
}

// MarshalJSON gives null for an empty date.
func (p Passage) MarshalJSON() ([]byte, error) {
	type fields Passage
	return wire.Marshal(struct {
		fields
		Date *string `json:"date"`
	}{fields(p), wire.OrNull(p.Date)})
}

// compilation is what a Result keeps in order to write its Markdown.
type compilation struct {
	query  *query
	group  Group
	folder excerpt.Folder
	notes  []*note
}

func newResult(c compilation, findings []validator.Finding) *Result {
	count := 0
	for _, n := range c.notes {
		count += len(n.passages)
	}
	c.notes = slices.DeleteFunc(c.notes, func(n *note) bool { return len(n.passages) == 0 })
	if c.group == GroupDate {
		slices.SortStableFunc(c.notes, byDate)
	}
	r := &Result{Passages: make([]Passage, 0, count), Findings: findings, compilation: c}
	for _, n := range c.notes {
		for _, p := range n.passages {
			first, last := n.doc.Lines().Range(p.Span)
			r.Passages = append(r.Passages, Passage{
				Path: n.path, Span: parser.Span(p.Span), StartLine: first, EndLine: last,
				Date: n.date.label, Tags: p.tags, Text: n.textOf(p),
			})
		}
	}
	return r
}

// textOf returns the text of a passage, before its links are rebased.
func (n *note) textOf(p passage) string { return source.Apply(n.doc.Text, p.Span, p.edits) }

// byDate orders notes by their first day. A month comes before its first day, and undated notes last.
func byDate(a, b *note) int {
	switch {
	case a.date.isDated() == b.date.isDated():
		return cmp.Or(a.date.first.Compare(b.date.first), b.date.last.Compare(a.date.last))
	case a.date.isDated():
		return -1
	}
	return 1
}

// Markdown returns the compilation as one document that stands alone: links are
// rebased, and the definitions and footnotes in use come along. A footnote with
// a tag that the query has under a NOT stays behind. With no passages, the
// document is empty.
//
// A passage that the caller has removed is left out. One whose Text was changed,
// as to redact it, stands as it is now, and its links are not rebased.
func (r *Result) Markdown() string {
	c := r.compilation
	if len(c.notes) == 0 || len(r.Passages) == 0 {
		return ""
	}
	type key struct {
		path  string
		start int
	}
	texts := make(map[key]string, len(r.Passages))
	for _, p := range r.Passages {
		texts[key{p.Path, p.Span.Start}] = p.Text
	}
	w := excerpt.NewWriter(excerpt.Options{Folder: c.folder, Withhold: c.query.excludesFootnote})
	for _, n := range c.notes {
		for _, p := range n.passages {
			w.Reserve(n.doc, p.Span)
		}
	}
	blocks := []string{title + excerpt.Literal(strings.TrimSpace(c.query.text))}
	lastHeading := ""
	for _, n := range c.notes {
		heading := n.date.label
		if c.group == GroupFile || !n.date.isDated() {
			heading = "From: " + excerpt.Literal(n.path)
		}
		for _, p := range n.passages {
			text, kept := texts[key{n.path, p.Start}]
			if !kept {
				continue
			}
			if heading != lastHeading {
				blocks = append(blocks, "## "+heading)
				lastHeading = heading
			}
			if text == n.textOf(p) { // The caller has not changed it.
				text = w.Copy(n.doc, p.Span, p.edits).String()
			}
			blocks = append(blocks, text)
		}
		if definitions := w.Definitions(); definitions != "" {
			blocks = append(blocks, definitions)
		}
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

// excludesFootnote reports whether a footnote has a tag that the query excludes.
func (q *query) excludesFootnote(doc *excerpt.Document, footnote scan.Definition) bool {
	from, to := source.StartingIn(doc.Index.Tags, footnote.Span)
	return slices.ContainsFunc(doc.Index.Tags[from:to], func(tag source.Span) bool {
		return q.excludes(foldTag(tag.Of(doc.Text)))
	})
}

const title = "# Compilation: "

// IsCompilation reports whether a text looks like the output of [Result.Markdown], or like
// a result in JSON. A file with such a text is safe to replace, since it can be made again.
func IsCompilation(text string) bool {
	first, _, rest := source.CutLine(text)
	if strings.HasPrefix(first, title) {
		return strings.HasPrefix(strings.TrimLeft(rest, "\r\n"), "## ")
	}
	var result struct{ Passages []json.RawMessage }
	return json.Unmarshal([]byte(text), &result) == nil && result.Passages != nil
}

// SavePath returns where the compilation of a query is kept, from the root:
// ".compilations/", the query in lower case with "-" for spaces and "_" for
// other symbols, and ".md". Sweeps pass over that folder.
func SavePath(query string) string {
	name := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) || r == '-':
			return '-'
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
			return unicode.ToLower(r)
		}
		return '_'
	}, strings.TrimSpace(query))
	return ".compilations/" + name + ".md"
}
