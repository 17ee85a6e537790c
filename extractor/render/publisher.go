package render

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// Publisher knows which notes of a snapshot are pages, and makes each page on demand.
// Goroutines may share it.
//
// Any other note is withheld, and so is an ignored file or a likely secret. Nothing of it is
// embedded or attached. A link to it becomes its own text, and is a warning.
type Publisher struct {
	snapshot *validator.Snapshot
	engine   *resolve.Snapshot
	request  PagesRequest

	paths, leftOut []string
	notes          map[string]*note // those that are pages, by their path after symlinks
	pathByName     map[string]string
	findings       []validator.Finding
	cited          map[place]bool           // the headings that links lead to
	reasons        memo.Map[string, string] // see whyWithheld
}

// note is a Markdown file that becomes a page.
type note struct {
	path, name string
	doc        *resolve.Document
	backlinks  []Backlink
	findings   []validator.Finding
	firstPass  memo.Cell[*firstPass]
}

// NewPublisher chooses the notes and checks their links, on all cores. It fails if a requested
// path does not exist, or if two notes would have one name.
func NewPublisher(ctx context.Context, snapshot *validator.Snapshot, request PagesRequest) (*Publisher, error) {
	engine, err := public.Engine(snapshot)
	if err != nil {
		return nil, err
	}
	p := &Publisher{
		snapshot:   snapshot,
		engine:     engine,
		request:    request,
		notes:      map[string]*note{},
		pathByName: map[string]string{},
		cited:      map[place]bool{},
	}
	if err := p.choose(ctx); err != nil {
		return nil, err
	}
	if err := p.survey(ctx); err != nil {
		return nil, err
	}
	return p, nil
}

// Paths returns the notes that are pages, sorted.
func (p *Publisher) Paths() []string { return slices.Clone(p.paths) }

// Findings returns those that are about no page, such as a note that was left out in doubt.
func (p *Publisher) Findings() []validator.Finding { return slices.Clone(p.findings) }

// choose decides which notes are pages.
func (p *Publisher) choose(ctx context.Context) error {
	swept, err := p.engine.Sweep(ctx, tree.Selection{Paths: p.request.Paths, Wanted: tree.Entry.IsMarkdown})
	if err != nil {
		return err
	}
	swept = slices.DeleteFunc(swept, func(file tree.Swept) bool { return file.Err == nil && !p.isNote(file) })
	for i := range swept {
		swept[i].Named = false // Naming a likely secret allows reading it, but not publishing it.
	}
	docs, findings, err := p.engine.ReadAll(ctx, swept, resolve.ReadOptions{})
	if err != nil {
		return err
	}
	// The survey warns of the encodings of those that become pages.
	findings = slices.DeleteFunc(findings, func(f resolve.Finding) bool { return f.Code == resolve.Encoding })
	chosen := make([]bool, len(swept))
	doubts := make([]error, len(swept))
	err = parallel.Each(ctx, len(swept), func(i int) error {
		if docs[i] != nil {
			chosen[i], doubts[i] = p.request.selects(swept[i].Path, docs[i])
		}
		return nil
	})
	if err != nil {
		return err
	}
	for i, file := range swept {
		if doubts[i] != nil {
			findings = append(findings, p.engine.Severity().Weigh(leftOutInDoubt(file.Path, doubts[i]))...)
		}
		if !chosen[i] {
			if file.IsMarkdown() {
				p.leftOut = append(p.leftOut, file.Path)
			}
			continue
		}
		n := &note{path: file.Path, name: p.nameOf(file.Path), doc: docs[i]}
		if other, taken := p.pathByName[n.name]; taken {
			return fmt.Errorf("%s and %s would both be %s", other, n.path, n.name)
		}
		p.pathByName[n.name] = n.path
		p.notes[file.Real] = n
		p.paths = append(p.paths, n.path)
	}
	p.findings = public.Findings(findings)
	return nil
}

// isNote is false for a named file that is not Markdown, and for a symlink by which a sweep
// has reached an ignored note.
func (p *Publisher) isNote(file tree.Swept) bool {
	return file.IsMarkdown() && (file.Named || file.Path == file.Real || !p.engine.IsIgnored(file.Real, false))
}

func (p *Publisher) nameOf(source string) string {
	if p.request.Name == nil {
		return source
	}
	return path.Clean(p.request.Name(source))
}

// noteAt returns the page's note that a path leads to, or nil.
func (p *Publisher) noteAt(name string) *note { return p.notes[p.realPath(name)] }

func (p *Publisher) realPath(name string) string {
	entry, _ := p.engine.Tree().Stat(name)
	return entry.Real
}

// survey checks the links of all pages, and notes their findings, backlinks and cited headings.
func (p *Publisher) survey(ctx context.Context) error {
	if len(p.paths) == 0 {
		return nil // A request without paths would check the whole root.
	}
	report, err := p.snapshot.Validate(ctx, validator.Request{Paths: p.paths})
	if err != nil {
		return err
	}
	for _, finding := range p.withoutWithheld(report) {
		if n := p.noteAt(finding.Path); n != nil {
			n.findings = append(n.findings, finding)
		} else {
			p.findings = append(p.findings, finding)
		}
	}
	for i := range report.Links {
		link := &report.Links[i]
		if link.Target.AnchorType == validator.AnchorHeader && !link.Embed {
			p.cited[place{p.realPath(link.Target.Path), link.Target.Span.Start}] = true
		}
		if n := p.noteAt(link.Target.Path); n != nil && !link.SameFile {
			n.addBacklink(p.noteAt(link.SourceFile))
		}
	}
	return nil
}

// addBacklink lists another page, if not nil, once. The calls for one such page must be consecutive.
func (n *note) addBacklink(from *note) {
	if count := len(n.backlinks); from != nil && (count == 0 || n.backlinks[count-1].Path != from.path) {
		to := Destination{Path: tree.Relative(path.Dir(n.name), from.name)}
		n.backlinks = append(n.backlinks, Backlink{Path: from.path, URL: to.URL()})
	}
}

// distinctFindings sorts findings by position, and keeps the first of those that say the same of one link.
func distinctFindings(findings []validator.Finding) []validator.Finding {
	compare := func(a, b validator.Finding) int {
		order := cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Code, b.Code))
		if order == 0 && a.Line == 0 {
			return cmp.Compare(a.Message, b.Message)
		}
		return order
	}
	slices.SortStableFunc(findings, compare)
	return slices.CompactFunc(findings, func(a, b validator.Finding) bool { return compare(a, b) == 0 })
}
