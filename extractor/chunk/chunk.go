// Package chunk cuts text files into slices of a bounded size, as a search index needs them.
//
//	res, err := chunk.Split(ctx, v.Snapshot(), chunk.Request{MaxTokens: 512, CountTokens: tokens.Count})
//
// A chunk is an exact slice of its file, and says how to cite it. Together the chunks of a
// file hold each word of it once, except for front matter.
//
// Markdown is cut between sections where that is enough, and else between blocks, items,
// lines, sentences or words. Source code is cut between declarations, and else between lines.
// Small neighbours share a chunk. Where a cut goes depends only on the text near it, so after
// an edit most chunks keep their ids. A later release may cut in other places.
package chunk

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/mdpluck/mdpluck/extractor/internal/passage"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// ErrSizeTooSmall is wrapped by the error for a Request.MaxTokens that one character exceeds.
var ErrSizeTooSmall = errors.New("the chunk size is too small")

// Request says which files to cut, and how small. It needs MaxTokens and CountTokens.
type Request struct {
	// Paths are files, folders and globs such as "docs/**/*.md". None means the whole root.
	// Folders and globs are swept for all text files, except those in dot folders and
	// node_modules, and those that .gitignore files or Ignore exclude. A likely secret is
	// read only if it is named.
	Paths []string
	// Ignore has globs, from the root, to leave out of sweeps.
	Ignore []string
	// NoIgnore disregards .gitignore files, and reads likely secrets too.
	NoIgnore bool

	// MaxTokens is the most that CountTokens gives for the text of any chunk.
	MaxTokens int
	// CountTokens measures a text in any unit. It is called from several goroutines.
	CountTokens func(text string) (int, error)
}

// Result is the outcome of [Split].
type Result struct {
	// Chunks are sorted by path and then by position.
	Chunks []Chunk
	// Findings has a warning for the files that were skipped as binary or as likely secrets,
	// or were too complex to parse and so cut as plain text. It has an error for each file
	// that could not be read.
	Findings []validator.Finding
}

// Chunk is a slice of one file. Its JSON form is what the CLI prints.
type Chunk struct {
	// ID is 32 hexadecimal digits, and no other chunk of the tree has the same. It is a hash
	// of Path and Text, and of how many chunks above have that text too.
	ID   string `json:"id"`
	Path string `json:"path"`
	// Span is in bytes of the file as UTF-8, without a byte order mark. It is never empty.
	parser.Span
	// StartLine and EndLine count from 1, and both are inclusive. A chunk may start or end
	// within a line that is too long.
	StartLine int `json:"startLine"`
	EndLine   int `json:"endLine"`
	// Anchor cites the innermost section or declaration that holds the whole chunk, or else
	// the chunk's lines. It has no "#".
	Anchor string `json:"anchor"`
	// Headings are those above the chunk's first line or on it, outermost first. In code
	// they are the declarations around that line.
	Headings []string `json:"headings"`
	// Text is the file's text in Span. It has no white space at its ends, except for the
	// indent of its first line.
	Text string `json:"text"`
}

// Split cuts the requested files of a snapshot into chunks. It fails if a path does not
// exist, a glob matches nothing, or CountTokens fails. A file that cannot be read is only
// a finding.
func Split(ctx context.Context, snapshot *validator.Snapshot, request Request) (*Result, error) {
	switch {
	case request.MaxTokens < 1:
		return nil, fmt.Errorf("%w: Request.MaxTokens is %d", ErrSizeTooSmall, request.MaxTokens)
	case request.CountTokens == nil:
		return nil, errors.New("Request.MaxTokens needs Request.CountTokens")
	}
	files, findings, err := passage.ReadFiles(ctx, snapshot, tree.Selection{
		Paths: request.Paths, Ignore: request.Ignore, NoIgnore: request.NoIgnore,
	})
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(files))
	failures := make([]error, len(files)) // so that the same one is reported each time
	err = parallel.Each(ctx, len(files), func(i int) (err error) {
		if results[i], err = request.splitFile(ctx, snapshot, files[i]); err != nil {
			failures[i] = fmt.Errorf("%s: %w", files[i].Entry.Path, err)
		}
		return err
	})
	if err != nil {
		return nil, cmp.Or(ctx.Err(), cmp.Or(failures...), err)
	}
	all := &Result{Findings: findings}
	for _, result := range results {
		all.Chunks = append(all.Chunks, result.Chunks...)
		all.Findings = append(all.Findings, result.Findings...)
	}
	return all, nil
}

func (r Request) splitFile(ctx context.Context, snapshot *validator.Snapshot, file passage.File) (Result, error) {
	doc, err := openDocument(ctx, snapshot, file, r.NoIgnore)
	if err != nil {
		return Result{}, err
	}
	spans, err := split(ctx, doc, r)
	if err != nil {
		return Result{}, err
	}
	name := file.Entry.Path
	outline := passage.NewOutline(passage.Headings(ctx, snapshot, name))
	repeats := map[string]int{}
	chunks := make([]Chunk, len(spans))
	for i, span := range spans {
		text := span.Of(doc.text)
		c := Chunk{ID: idOf(name, text, repeats[text]), Path: name, Span: parser.Span(span), Text: text}
		c.StartLine, c.EndLine = doc.lines.Range(span)
		c.Headings, c.Anchor = outline.Cite(c.StartLine, c.EndLine)
		chunks[i] = c
		repeats[text]++
	}
	result := Result{Chunks: chunks}
	if doc.overLimit != nil {
		message := "Cut as plain text: " + doc.overLimit.Error()
		result.Findings = []validator.Finding{
			{Path: name, Status: validator.StatusWarning, Code: validator.CodeUnreadable, Message: message},
		}
	}
	return result, nil
}

func idOf(name, text string, repeats int) string {
	hash := source.Hash(fmt.Sprintf("%s\x00%d\x00%s", name, repeats, text))
	return hex.EncodeToString(hash[:16])
}
