package render

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/internal/private"
	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/demand"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// PagesRequest says how to make the pages of a tree.
type PagesRequest struct {
	// Name, if not nil, gives the path of the page that a Markdown file becomes. Goroutines call it.
	Name func(source string) string
}

// PagesResult is the outcome of [Pages].
type PagesResult struct {
	// Pages are sorted by the path of their source.
	Pages []Page
	// Attachments are the other files that they lead to, less likely secrets. Each is
	// expected at its own path.
	Attachments []string
	Findings    []validator.Finding
}

// Page is a Markdown file as portable Markdown, with its embeds expanded below their
// headings. Its links lead to the names of pages, and to the ids that headings have there.
type Page struct {
	// Path is its source, and Name what the request makes of that.
	Path, Name string
	Text       string
	Headings   []Heading
	// Backlinks has the other pages that link to it or embed it.
	Backlinks []Backlink
}

// Backlink is the source of another page, and the URL of that page from this one.
type Backlink struct {
	Path, URL string
}

// Pages makes a page of each Markdown file that a sweep of the root takes, on all cores. A
// broken link, or a file that cannot be read or expanded, is a finding. It fails if two
// files would have one name.
func Pages(ctx context.Context, snapshot *validator.Snapshot, request PagesRequest) (*PagesResult, error) {
	engine, err := public.Engine(snapshot)
	if err != nil {
		return nil, err
	}
	report, err := snapshot.Validate(ctx, validator.Request{})
	if err != nil {
		return nil, err
	}
	paths, _ := snapshot.Files(ctx, validator.Request{}) // The report names what could not be listed.
	b := &builder{engine: engine, pages: map[string]*draftPage{}, attachments: map[string]bool{}}
	if b.extractor, err = extractor.FromSnapshot(snapshot, extractor.WithStrategies(strategy.StopMarker(), strategy.Embeds(), embeddedParts{})); err != nil {
		return nil, err
	}
	named := map[string]string{}
	for _, name := range paths {
		page := &draftPage{Page: Page{Path: name, Name: name}}
		if request.Name != nil {
			page.Name = path.Clean(request.Name(name))
		}
		if other, taken := named[page.Name]; taken {
			return nil, fmt.Errorf("%s and %s would both be %s", other, name, page.Name)
		}
		named[page.Name], b.pages[b.realPath(name)] = name, page
	}
	for i := range report.Links {
		link := &report.Links[i]
		if page := b.pages[b.realPath(link.Target.Path)]; page != nil && !link.SameFile {
			page.linkFrom(b.pages[b.realPath(link.SourceFile)])
		}
	}
	return b.build(ctx, report.Findings)
}

// embeddedParts also takes code that is embedded by its name or its lines.
type embeddedParts struct{ demand.NoText }

func (embeddedParts) Decide(_ context.Context, in strategy.Input) (strategy.Decision, error) {
	if in.Link.Embed && in.Link.Kind == parser.LinkWiki && in.Target.AnchorType != "" {
		return strategy.Extract("It is embedded"), nil
	}
	return strategy.Decision{}, nil
}

type builder struct {
	engine    *resolve.Snapshot
	extractor extractor.Extractor
	pages     map[string]*draftPage // by real path

	mu          sync.Mutex
	attachments map[string]bool
}

type draftPage struct {
	Page
	renderer *renderer
	// These have the ids of its own headings, and are set in the first round.
	byOffset, byLine map[int]string
	findings         []validator.Finding
	err              error
}

func (b *builder) realPath(name string) string {
	entry, _ := b.engine.Tree().Stat(name)
	return entry.Real
}

func (p *draftPage) linkFrom(other *draftPage) {
	if n := len(p.Backlinks); other != nil && (n == 0 || p.Backlinks[n-1].Path != other.Path) {
		p.Backlinks = append(p.Backlinks, Backlink{other.Path, Destination{Path: tree.Relative(path.Dir(p.Name), other.Name)}.URL()})
	}
}

// build first learns the ids that headings have on all pages, and then writes the links.
func (b *builder) build(ctx context.Context, findings []validator.Finding) (*PagesResult, error) {
	pages := slices.SortedFunc(maps.Values(b.pages), func(a, b *draftPage) int { return cmp.Compare(a.Path, b.Path) })
	for _, round := range []func(context.Context, *draftPage) error{b.learn, b.write} {
		err := parallel.Each(ctx, len(pages), func(i int) error {
			if pages[i].err == nil {
				pages[i].err = round(ctx, pages[i])
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	result := &PagesResult{Attachments: slices.Sorted(maps.Keys(b.attachments)), Findings: findings}
	for _, page := range pages {
		if page.err != nil {
			result.Findings = append(result.Findings, validator.Finding{
				Path: page.Path, Status: validator.StatusError, Code: validator.CodeUnreadable, Message: "No page was made: " + page.err.Error(),
			})
			continue
		}
		if b.attachments[page.Name] && page.Name != page.Path {
			return nil, fmt.Errorf("the page of %s would replace the attachment %s", page.Path, page.Name)
		}
		result.Pages = append(result.Pages, page.Page)
		result.Findings = append(result.Findings, slices.DeleteFunc(page.findings, func(f validator.Finding) bool { return f.Code != validator.CodeNotExpanded })...)
	}
	return result, nil
}

func (b *builder) learn(ctx context.Context, page *draftPage) error {
	result, err := b.extractor.Extract(ctx, extractor.Request{Path: page.Path})
	if err != nil {
		return err
	}
	if page.renderer, err = newRenderer(private.Unwrap(result).Pack, Request{Format: Inline, Portable: true, ShiftHeadings: true}); err != nil {
		return err
	}
	var out Output
	in, err := page.renderer.expandWith(ctx, nil, &out)
	if err != nil {
		return err
	}
	page.Headings, page.byOffset = in.readHeadings(out.Text)
	page.byLine = map[int]string{}
	for _, heading := range page.Headings {
		page.byLine[heading.Line] = heading.ID
	}
	return nil
}

func (b *builder) write(ctx context.Context, page *draftPage) error {
	page.renderer.LinkURL = func(to Destination) (string, error) {
		name := to.Target.Path
		if target := b.pages[b.realPath(name)]; target == nil {
			if !to.Link.Embed || to.Target.AnchorType == "" { // Of code that is quoted, the rest stays unpublished.
				b.attach(name)
			}
		} else {
			name = target.Name
			if id := target.byLine[to.Target.StartLine]; id != "" && to.Target.AnchorType == validator.AnchorHeader {
				to.Fragment = id
			}
		}
		if to.Path != "" {
			to.Path = tree.Relative(path.Dir(page.Name), name)
		}
		return to.URL(), nil
	}
	var out Output
	_, err := page.renderer.expandWith(ctx, page.byOffset, &out)
	page.Text, page.findings, page.renderer = out.Text, out.Findings, nil
	return err
}

func (b *builder) attach(name string) {
	files := b.engine.Tree()
	entry, err := files.Stat(name)
	if err != nil || !entry.Type.IsRegular() || files.CheckSecret(entry) != nil {
		return
	}
	if !source.IsMedia(name) {
		if file, err := files.Read(entry); err == nil && file.CheckKeys() != nil {
			return
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.attachments[name] = true
}
