package locate

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/extractor/internal/passage"
	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/symbol"
	"github.com/mdpluck/mdpluck/internal/wire"
	"github.com/mdpluck/mdpluck/validator"
)

// Trail is a list of titles, outermost first, separated by line breaks. In JSON it is an array.
type Trail string

// Titles returns the list.
func (t Trail) Titles() []string {
	return strings.FieldsFunc(string(t), func(r rune) bool { return r == '\n' })
}

// MarshalJSON writes the titles as an array.
func (t Trail) MarshalJSON() ([]byte, error) { return wire.Marshal(append([]string{}, t.Titles()...)) }

// UnmarshalJSON reads an array of titles.
func (t *Trail) UnmarshalJSON(data []byte) error {
	var titles []string
	err := json.Unmarshal(data, &titles)
	*t = Trail(strings.Join(titles, "\n"))
	return err
}

// citer says where in their files the results of a request stand.
type citer struct {
	request  Request                // with sorted files
	parsed   map[string]*scan.Index // by path, any Markdown files that need not be parsed again
	outlines map[string]*passage.Outline
}

func newCiter(request Request) *citer {
	return &citer{request, map[string]*scan.Index{}, map[string]*passage.Outline{}}
}

func (c *citer) outline(ctx context.Context, name string) *passage.Outline {
	if _, known := c.outlines[name]; !known {
		byPath := func(f File, name string) int { return strings.Compare(f.Path, name) }
		n, _ := slices.BinarySearchFunc(c.request.Files, name, byPath)
		c.outlines[name] = passage.NewOutline(headingsOf(ctx, c.request.Snapshot, c.request.Files[n], c.parsed[name]))
	}
	return c.outlines[name]
}

// cite fills in each passage's Headings and Anchor.
func (c *citer) cite(ctx context.Context, passages []Passage) {
	for i := range passages {
		p := &passages[i]
		p.Headings, p.Anchor = placeOf(c.outline(ctx, p.Path), p.StartLine, p.EndLine)
	}
}

// placeOf returns the headings above a range of lines, and the best anchor that holds it.
func placeOf(outline *passage.Outline, first, last int) (headings Trail, anchor string) {
	titles, anchor := outline.Cite(first, last)
	return Trail(strings.Join(titles, "\n")), anchor
}

// headingsOf returns the headings of a Markdown file, or the declarations of a
// source file in the same form. snapshot and index may be nil.
func headingsOf(ctx context.Context, snapshot *validator.Snapshot, file File, index *scan.Index) []validator.Heading {
	if snapshot != nil {
		return passage.Headings(ctx, snapshot, file.Path)
	}
	if index == nil && source.IsMarkdown(file.Path) {
		index = parseMarkdown(file.Text)
	}
	var headings []validator.Heading
	lines := sync.OnceValue(func() source.Lines { return source.NewLines(file.Text) })
	add := func(title, anchor string, span source.Span) {
		h := validator.Heading{Text: strings.Join(strings.Fields(title), " "), Anchor: anchor}
		h.StartLine, h.EndLine = lines().Range(span)
		headings = append(headings, h)
	}
	for i := 0; index != nil && i < len(index.Anchors); i++ {
		if a := &index.Anchors[i]; a.Kind == scan.HeadingAnchor {
			add(a.Text, cmp.Or(a.ID, anchor.Of(index, slug.GitHub).Slugs()[i]), a.Target)
		}
	}
	named := map[string]bool{}
	for _, d := range declarationsOf(file) {
		if !named[d.Name] && !d.Doubtful {
			add(d.Name[strings.LastIndexByte(d.Name, '.')+1:], d.Name, d.Span)
		}
		named[d.Name] = true
	}
	return headings
}

// declarationsOf returns the declarations in a source file. It returns none if the
// language is unknown, or the file is so large that it was probably generated.
func declarationsOf(file File) []symbol.Declaration {
	const maxSize = 512 << 10
	scanner, ok := symbol.For(file.Path)
	if !ok || len(file.Text) > maxSize {
		return nil
	}
	declarations, _ := scanner(file.Text) // A file over the scanner's limits is still searched, by lines.
	return declarations
}
