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
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// PagesRequest says how to make the pages of a tree.
type PagesRequest struct {
	// Name, if not nil, gives the path of the page that a Markdown file becomes. It must be
	// safe for concurrent use.
	Name func(source string) string
}

// PagesResult is the outcome of [Pages].
type PagesResult struct {
	// Pages are sorted by the path of their source.
	Pages []Page
	// Attachments are the other files that the pages link to, except those that are withheld.
	// The links expect each to be published at the path that it has in the tree.
	Attachments []string
	Findings    []validator.Finding
}

// Page is a Markdown file as portable Markdown, with its embeds expanded below their
// headings. Its links lead to the names of pages, and to the ids that headings have there.
type Page struct {
	// Path is that of the Markdown file, and Name is what PagesRequest.Name returned for it.
	Path, Name string
	Text       string
	Headings   []Heading
	// Backlinks has the other pages that link to it or embed it.
	Backlinks []Backlink
}

// Backlink is a page that links to this one: the path of its Markdown file, and its URL
// relative to this page.
type Backlink struct {
	Path, URL string
}

// Pages makes a page of each Markdown file that a sweep of the root takes, on all cores. A
// broken link, or a file that cannot be read or expanded, is a finding. It fails if two
// files would have one name.
//
// Any other Markdown file is withheld, and so is an ignored file or a likely secret. Nothing
// of it is embedded or attached, and a link to it is a warning.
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
	b := &builder{
		engine:      engine,
		pages:       map[string]*draftPage{},
		withheld:    map[linkPlace]bool{},
		attachments: map[string]bool{},
	}
	strategies := extractor.WithStrategies(
		skipWithheld{builder: b}, strategy.StopMarker(), strategy.Embeds(), embeddedParts{})
	if b.extractor, err = extractor.FromSnapshot(snapshot, strategies); err != nil {
		return nil, err
	}
	pathByName := map[string]string{}
	for _, name := range paths {
		if !b.mayBePage(name) {
			continue
		}
		page := &draftPage{Page: Page{Path: name, Name: name}}
		if request.Name != nil {
			page.Name = path.Clean(request.Name(name))
		}
		if other, taken := pathByName[page.Name]; taken {
			return nil, fmt.Errorf("%s and %s would both be %s", other, name, page.Name)
		}
		pathByName[page.Name] = name
		b.pages[b.realPath(name)] = page
	}
	for i := range report.Links {
		link := &report.Links[i]
		if page := b.pages[b.realPath(link.Target.Path)]; page != nil && !link.SameFile {
			page.addBacklink(b.pages[b.realPath(link.SourceFile)])
		}
	}
	return b.build(ctx, append(report.Findings, b.findWithheld(report.Links)...))
}

// embeddedParts is the strategy that extracts a part of any file that a wikilink embeds, such
// as code in ![[a.go#Name]] or ![[a.go#L2-L4]].
type embeddedParts struct{ demand.NoText }

func (embeddedParts) Decide(_ context.Context, in strategy.Input) (strategy.Decision, error) {
	if in.Link.Embed && in.Link.Kind == parser.LinkWiki && in.Target.AnchorType != "" {
		return strategy.Extract("It is embedded"), nil
	}
	return strategy.Decision{}, nil
}

// builder makes the pages of one tree.
type builder struct {
	engine    *resolve.Snapshot
	extractor extractor.Extractor
	pages     map[string]*draftPage // by the file's path after symlinks
	withheld  map[linkPlace]bool
	reasons   memo.Map[string, string] // see whyWithheld

	mu          sync.Mutex // guards attachments
	attachments map[string]bool
}

// draftPage is a page while it is being made.
type draftPage struct {
	Page
	renderer *renderer
	// idByOffset and idByLine have the ids that the file's own headings get on the page, by
	// where they stand in the file.
	idByOffset, idByLine map[int]string
	findings             []validator.Finding
	err                  error // why the page cannot be made
}

func (b *builder) realPath(name string) string {
	entry, _ := b.engine.Tree().Stat(name)
	return entry.Real
}

// addBacklink lists another page, if not nil, once. The calls for one such page must be consecutive.
func (p *draftPage) addBacklink(from *draftPage) {
	if n := len(p.Backlinks); from != nil && (n == 0 || p.Backlinks[n-1].Path != from.Path) {
		to := Destination{Path: tree.Relative(path.Dir(p.Name), from.Name)}
		p.Backlinks = append(p.Backlinks, Backlink{Path: from.Path, URL: to.URL()})
	}
}

// build expands every page twice: first to learn the ids that its headings get, and then to
// write its links with the ids of all pages.
func (b *builder) build(ctx context.Context, findings []validator.Finding) (*PagesResult, error) {
	pages := slices.SortedFunc(maps.Values(b.pages), func(a, b *draftPage) int {
		return cmp.Compare(a.Path, b.Path)
	})
	for _, round := range []func(context.Context, *draftPage) error{b.learnIDs, b.write} {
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
				Path:    page.Path,
				Status:  validator.StatusError,
				Code:    validator.CodeUnreadable,
				Message: "No page was made: " + page.err.Error(),
			})
			continue
		}
		if b.attachments[page.Name] && page.Name != page.Path {
			return nil, fmt.Errorf("the page of %s would replace the attachment %s", page.Path, page.Name)
		}
		result.Pages = append(result.Pages, page.Page)
		// The page's other findings are among those of the whole tree.
		isKnown := func(f validator.Finding) bool { return f.Code != validator.CodeNotExpanded }
		result.Findings = append(result.Findings, slices.DeleteFunc(page.findings, isKnown)...)
	}
	return result, nil
}

// learnIDs sets a page's renderer, its headings and their ids.
func (b *builder) learnIDs(ctx context.Context, page *draftPage) error {
	result, err := b.extractor.Extract(ctx, extractor.Request{Path: page.Path})
	if err != nil {
		return err
	}
	request := Request{Format: Inline, Portable: true, ShiftHeadings: true}
	if page.renderer, err = newRenderer(private.Unwrap(result).Pack, request); err != nil {
		return err
	}
	page.renderer.withheld = b.withheld
	var out Output
	in, err := page.renderer.expandPage(ctx, nil, &out)
	if err != nil {
		return err
	}
	page.Headings, page.idByOffset = in.readHeadings(out.Text)
	page.idByLine = map[int]string{}
	for _, heading := range page.Headings {
		page.idByLine[heading.Line] = heading.ID
	}
	return nil
}

// write sets a page's text and findings, and notes the attachments that it links to.
func (b *builder) write(ctx context.Context, page *draftPage) error {
	page.renderer.LinkURL = func(to Destination) (string, error) {
		name := to.Target.Path
		// A page that embeds a part of a file, such as one function, does not publish the rest.
		embedsPart := to.Link.Embed && to.Target.AnchorType != ""
		if target := b.pages[b.realPath(name)]; target != nil {
			name = target.Name
			if id := target.idByLine[to.Target.StartLine]; id != "" && to.Target.AnchorType == validator.AnchorHeader {
				to.Fragment = id
			}
		} else if !embedsPart {
			b.attach(name)
		}
		if to.Path != "" {
			to.Path = tree.Relative(path.Dir(page.Name), name)
		}
		return to.URL(), nil
	}
	var out Output
	_, err := page.renderer.expandPage(ctx, page.idByOffset, &out)
	page.Text = out.Text
	page.findings = out.Findings
	page.renderer = nil // Its pack can be freed.
	return err
}

// attach lists a file among the attachments, if it is a regular file and is not withheld.
func (b *builder) attach(name string) {
	entry, err := b.engine.Tree().Stat(name)
	if err != nil || !entry.Type.IsRegular() || b.whyWithheld(name) != "" {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.attachments[name] = true
}
