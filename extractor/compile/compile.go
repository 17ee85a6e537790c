// Package compile gathers the passages that match a boolean tag query from a
// tree of notes, as their author wrote them.
//
//	c, err := compile.New(os.DirFS("notes"))
//	res, err := c.Compile(ctx, compile.Request{Query: "work AND NOT private"})
//	fmt.Print(res.Markdown())
//
// The query is matched against each unit of a note: a heading, paragraph, list item,
// table, block quote, code block or HTML block. A unit has its own tags, and inherits
// the tags of:
//
//   - the front matter;
//   - the headings above it;
//   - the list items around it;
//   - a paragraph of nothing but tags just before its list;
//   - the paragraph just before it, if it is fenced code.
package compile

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Compiler compiles from one root. It is safe for concurrent use.
type Compiler struct {
	// New sets engine, and each call then takes a snapshot. FromSnapshot sets snapshot.
	engine   *resolve.Engine
	snapshot *resolve.Snapshot
}

// Request says what to compile. Only Query is required.
type Request struct {
	// Query joins tags with AND, OR, NOT and parentheses. NOT binds tightest, and
	// "a NOT b" means "a AND NOT b". Case is ignored, the "#" is optional, and a
	// tag matches those nested below it.
	Query string

	// Paths, Ignore, NoIgnore and Progress are as in [validator.Request].
	Paths, Ignore []string
	NoIgnore      bool
	Progress      func(done, total int)
	// OutputPath is the file, from the root, that the caller will write. It is never
	// read as input, and Result.Markdown rebases links to its folder. Without it,
	// they are rebased to OutputDir, or else to the root. Either may start with ".."
	// if the compiler was given the root's folder.
	OutputPath, OutputDir string

	// From and To, if not zero, are the first and last day to take notes from. A
	// week or month counts if it overlaps, and undated notes are left out.
	From, To time.Time
	// Group is GroupDate if it is empty.
	Group Group
	// IncludeContext also copies the headings above each passage, once each.
	IncludeContext bool
}

// Group says how passages are ordered and headed.
type Group string

// The groupings. A note's date is the one in its file name (2025-01-15,
// 2025-W03 or 2025-01), or else its front matter's "date".
const (
	GroupDate Group = "date" // oldest first, and then undated notes by path
	GroupFile Group = "file" // by path
)

// Compile returns the matching passages. It fails with a [*QueryError] if the
// query is malformed, and if a requested path does not exist. A note that
// cannot be read is a finding, and does not stop the others.
func (c *Compiler) Compile(ctx context.Context, request Request) (*Result, error) {
	q, err := parseQuery(request.Query)
	if err != nil {
		return nil, err
	}
	request.Group = cmp.Or(request.Group, GroupDate)
	if request.Group != GroupDate && request.Group != GroupFile {
		return nil, fmt.Errorf("unknown grouping %q: want date or file", request.Group)
	}
	days, err := newDayRange(request.From, request.To)
	if err != nil {
		return nil, err
	}

	snapshot := c.snapshot
	if snapshot == nil {
		snapshot = c.engine.Snapshot()
	}
	if request.OutputPath != "" {
		request.OutputDir = path.Dir(request.OutputPath)
	}
	folder, err := excerpt.NewFolder(request.OutputDir, snapshot.RootDir())
	if err != nil {
		return nil, err
	}
	swept, err := snapshot.Sweep(ctx, tree.Selection{
		Paths: request.Paths, Ignore: request.Ignore, NoIgnore: request.NoIgnore, Skip: path.Clean(request.OutputPath),
		Wanted: tree.Entry.IsMarkdown,
	})
	if err != nil {
		return nil, err
	}
	reading := resolve.ReadOptions{AllowSecrets: request.NoIgnore, Progress: request.Progress}
	files, findings, err := snapshot.ReadAll(ctx, swept, reading)
	if err != nil {
		return nil, err
	}
	notes := make([]*note, len(files))
	err = parallel.Each(ctx, len(files), func(i int) error {
		if files[i] != nil {
			notes[i] = readNote(swept[i].Path, files[i], q, days, request.IncludeContext)
			for _, p := range notes[i].passages {
				notes[i].doc.Learn(ctx, snapshot, p.Span)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	notes = slices.DeleteFunc(notes, func(n *note) bool { return n == nil })
	for _, n := range notes {
		findings = append(findings, snapshot.Severity().Weigh(n.findings)...)
	}
	compiled := compilation{query: q, group: request.Group, folder: folder, notes: notes}
	return newResult(compiled, public.Findings(findings)), nil
}
