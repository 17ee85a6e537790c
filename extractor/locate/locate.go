package locate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// Locator finds the passages that matter to a request. Goroutines may share
// the locators of this package.
type Locator interface {
	// Locate may return both a result and an error, if only a part of the text
	// could be searched; see [UnseenError]. Finding nothing is not an error.
	Locate(context.Context, Request) (*Result, error)
}

// Func adapts a function to [Locator].
type Func func(context.Context, Request) (*Result, error)

// Locate calls f.
func (f Func) Locate(ctx context.Context, request Request) (*Result, error) { return f(ctx, request) }

// Request says where to look, and for what. It needs a Query, a History or both.
type Request struct {
	// Files have distinct paths and at most 32 MiB each. Their order does not matter.
	Files []File
	// Query is the question.
	Query string
	// Also has further words to look for: synonyms, and the terms that an answer would
	// use. Offline, they weigh half as much as those of the question.
	Also string
	// History is the conversation so far, oldest message first.
	History []Message
	// MaxChars bounds the code points of all the passages together. Zero means
	// the locator's default: 4000 offline, and no bound with a model. A negative
	// value is an error.
	MaxChars int
	// Snapshot, if not nil, is the one that the files were read from. The anchors of
	// passages then follow its flavour, in place of the default one.
	Snapshot *validator.Snapshot
}

// File is a text to search.
type File struct {
	// Path names the text and is never opened. Its extension tells Markdown,
	// prose and code apart.
	Path string
	// Text should be UTF-8. A byte that is not valid counts as one code point.
	Text string
}

// Result is what a locator found. Its JSON form is what the CLI prints.
type Result struct {
	// Spans is sorted by path and then by position, and is never nil. No two overlap,
	// touch, or are whole lines that follow each other. Offline, no two have the same text.
	Spans []Passage `json:"spans"`
	// Sections are the ten best sections that gave no passage, best first. They use none
	// of Request.MaxChars. It is nil with a model, and never offline.
	Sections []Section `json:"sections,omitzero"`
	// CutChars counts the code points that a model chose and Request.MaxChars
	// left out. It is 0 offline, where passages are chosen to fit.
	CutChars int `json:"-"`
}

// BestFirst returns a copy of the spans, highest score first. A model's passages
// have no score, and keep their order.
func (r *Result) BestFirst() []Passage {
	byScore := func(a, b Passage) int { return cmp.Compare(b.Score, a.Score) }
	return slices.SortedStableFunc(slices.Values(r.Spans), byScore)
}

// Passage is a span of one file.
type Passage struct {
	Path string `json:"path"`
	// Span is in bytes of File.Text, and is never empty.
	parser.Span
	// StartLine and EndLine count from 1, and both are inclusive. A passage may
	// start or end within a line.
	StartLine int `json:"startLine"`
	EndLine   int `json:"endLine"`
	// Score is positive offline, where higher is better among the passages of
	// one result, whatever their files; its scale may change between releases.
	// A model gives no score: the field is then 0, and is left out of the JSON.
	Score float64 `json:"score,omitzero"`
	// Text is the file's text in Span, byte for byte.
	Text string `json:"text"`
	// Headings are the headings above the passage or, in code, the declarations around it.
	Headings Trail `json:"headings"`
	// Anchor cites the innermost section or declaration that holds the whole passage,
	// or else the passage's lines. It has no "#".
	Anchor string `json:"anchor"`
}

// checked returns the request with a sorted copy of its files, or an error if it is not valid.
func (r Request) checked() (Request, error) {
	if r.MaxChars < 0 {
		return r, fmt.Errorf("the bound on characters is negative: %d", r.MaxChars)
	}
	if strings.TrimSpace(r.Query) == "" && !slices.ContainsFunc(r.History, Message.hasContent) {
		return r, errors.New("nothing to look for: the query and the history are both empty")
	}
	r.Files = slices.SortedFunc(slices.Values(r.Files), func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	for i, file := range r.Files {
		if len(file.Text) > source.MaxSize {
			return r, fmt.Errorf("%s: %w", file.Path, source.ErrTooLarge)
		}
		if i > 0 && file.Path == r.Files[i-1].Path {
			return r, fmt.Errorf("two files have the path %q", file.Path)
		}
	}
	return r, nil
}

// linedFile is a file with its lines indexed.
type linedFile struct {
	File
	lines source.Lines
}

func withLines(file File) *linedFile { return &linedFile{file, source.NewLines(file.Text)} }

func (f *linedFile) passage(span source.Span, score float64) Passage {
	first, last := f.lines.Range(span)
	return Passage{
		Path: f.Path, Span: parser.Span(span), StartLine: first, EndLine: last,
		Score: score, Text: span.Of(f.Text),
	}
}
