package render

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// A result that a caller made or edited gets a new pack, in which each entry is a document by
// itself, on an empty tree. So no option can reach any text but that of the entries.

// ErrNeedsDocuments is wrapped by the error for a request that shows more than a result's
// contents, if a caller has made or edited that result.
var ErrNeedsDocuments = errors.New("a result that a caller made or edited is rendered from its contents alone")

// newContentsRenderer returns the renderer for a result that a caller made or edited.
func newContentsRenderer(ctx context.Context, result *extractor.Result, request Request) (*renderer, error) {
	switch {
	case request.Format == Inline:
		return nil, fmt.Errorf("the inline format needs the source, but %w", ErrNeedsDocuments)
	case request.IncludeSource && cmp.Or(request.Format, JSON) != JSON:
		return nil, fmt.Errorf("Request.IncludeSource needs the source, but %w", ErrNeedsDocuments)
	}
	if err := checkLinkContents(result); err != nil {
		return nil, err
	}
	if len(result.Links) > 0 && fs.ValidPath(result.Links[0].SourceFile) {
		request.OutputDir = cmp.Or(request.OutputDir, path.Dir(result.Links[0].SourceFile))
	}
	noFiles, err := validator.New(embed.FS{})
	if err != nil {
		return nil, err
	}
	p := &pack.Pack{
		Snapshot: (*resolve.Snapshot)(noFiles.Snapshot()), RootDir: rootDirOf(result), Nested: true, Detached: true,
	}
	r, err := newRenderer(p, request)
	if err != nil || r.Format == JSON && r.MaxTokens == 0 {
		return r, err
	}
	return r, r.addVisits(ctx, result)
}

// checkLinkContents refuses a result in which a link's text was edited, and its entry was not.
// Rendering the entry would undo that edit.
func checkLinkContents(result *extractor.Result) error {
	unedited := map[extractor.ContentID]string{}
	for _, entry := range result.ContentIndex {
		if string(entry.ID) == pack.ContentID(entry.Content) {
			unedited[entry.ID] = entry.Content
		}
	}
	for i, link := range result.Links {
		content, ok := unedited[link.ContentID]
		if !ok || link.Content == "" || link.Content == content {
			continue
		}
		isItsRange := link.Range != nil && utf8.RuneCountInString(link.Content) == link.Range.End-link.Range.Start
		if !isItsRange || !strings.Contains(content, link.Content) {
			return fmt.Errorf("Links[%d].Content was edited, but not its entry in ContentIndex, which is shown", i)
		}
	}
	return nil
}

// rootDirOf returns the root's absolute path, or "" if no source tells it.
func rootDirOf(result *extractor.Result) string {
	for _, entry := range result.ContentIndex {
		for _, s := range entry.Sources {
			if dir, ok := strings.CutSuffix(s.TargetFile, "/"+s.Path); ok {
				return cmp.Or(dir, "/")
			}
		}
	}
	return ""
}

// addVisits gives the pack the links of each entry in turn, and then those that have no entry.
func (r *renderer) addVisits(ctx context.Context, result *extractor.Result) error {
	waiting := map[extractor.ContentID][]extractor.Link{}
	for _, link := range result.Links {
		if link.ContentID != "" {
			waiting[link.ContentID] = append(waiting[link.ContentID], link)
		}
	}
	for i, entry := range result.ContentIndex {
		visit, fragment, err := r.visitOf(ctx, entry)
		if err != nil {
			return fmt.Errorf("ContentIndex[%d]: %w", i, err)
		}
		links := waiting[entry.ID]
		delete(waiting, entry.ID)
		if links == nil {
			links = []extractor.Link{{Depth: 1}}
		}
		for _, link := range links {
			visit.Reason = link.DecisionReason
			r.pack.Visits = append(r.pack.Visits, withLink(visit, link, fragment))
		}
	}
	for _, link := range result.Links {
		if link.ContentID == "" || waiting[link.ContentID] != nil {
			visit := pack.Visit{NeedsFullFiles: link.NeedsFullFiles, SecretCause: link.SecretCause}
			visit.Outcome, visit.Reason = outcomeWithoutText(link)
			r.pack.Visits = append(r.pack.Visits, withLink(visit, link, ""))
		}
	}
	return nil
}

func withLink(visit pack.Visit, link extractor.Link, fragment string) pack.Visit {
	visit.Link = &resolve.Link{
		Line: link.SourceLine, Column: link.SourceColumn, Label: link.LinkText, Fragment: fragment,
	}
	visit.FromPath = link.SourceFile
	visit.Depth = link.Depth
	visit.InSource = true // No link depends on an entry, since nothing says in which it stands.
	return visit
}

// outcomeWithoutText says what became of a link that has no entry. A result that was read
// from JSON has only the reason to tell by.
func outcomeWithoutText(link extractor.Link) (outcome pack.Outcome, reason string) {
	switch {
	case link.Status == extractor.StatusError:
		return pack.Unreadable, link.Reason
	case link.SkipCause == extractor.SkipBroken || strings.HasPrefix(link.Reason, pack.BrokenReason):
		return pack.Broken, link.Reason
	case link.SkipCause == extractor.SkipOverBudget || strings.HasPrefix(link.Reason, pack.OverBudgetReason):
		return pack.OverBudget, link.Reason
	}
	return pack.Ineligible, cmp.Or(link.Reason, pack.IneligibleReason+": Its text is not in the result")
}

// visitOf returns a visit, with no link yet, that takes all of an entry. The fragment names it.
func (r *renderer) visitOf(ctx context.Context, entry extractor.Entry) (visit pack.Visit, fragment string, err error) {
	from := wholeSource(entry)
	name := from.Path
	if !fs.ValidPath(name) { // It is a URL, say. In the output's folder, its links stay as they are.
		name = path.Join(r.OutputDir, path.Base(cmp.Or(name, "excerpt.md")))
	}
	doc, err := r.pack.Snapshot.Detached(ctx, name, strings.ToValidUTF8(entry.Content, "\uFFFD"))
	if err != nil {
		return visit, "", err
	}
	visit.To = excerpt.NewDetached(doc, from.StartLine, from.EndLine)
	visit.TargetFile = from.TargetFile
	visit.Target = resolve.Target{Entry: tree.Entry{Path: from.Path}, Doc: doc, Span: doc.Whole()}
	if fragment = strings.TrimPrefix(from.Anchor, "#"); fragment != "" {
		visit.Target.Type = cmp.Or(resolve.AnchorType(from.AnchorType), resolve.Header)
	}
	return visit, fragment, nil
}

// wholeSource returns the source under which an entry is shown. It is the first one, or else
// lines: those of all that overlap it, or its own if its anchor could give away an edit.
func wholeSource(entry extractor.Entry) extractor.Source {
	if len(entry.Sources) == 0 {
		return extractor.Source{}
	}
	from := entry.Sources[0]
	linesOf := func(s extractor.Source) source.Span { return source.Span{Start: s.StartLine, End: s.EndLine} }
	var ranges []source.Span
	for _, s := range entry.Sources {
		if s.Path == from.Path {
			ranges = append(ranges, linesOf(s))
		}
	}
	ranges = source.Union(ranges)
	whole := linesOf(from)
	if i := slices.IndexFunc(ranges, func(lines source.Span) bool { return lines.Contains(whole) }); i >= 0 {
		whole = ranges[i]
	}
	if whole != linesOf(from) || isEdited(entry) && !hasWordsOf(entry.Content, from.Anchor) {
		from.StartLine = whole.Start
		from.EndLine = whole.End
		from.Anchor = pack.LineAnchor(from.StartLine, from.EndLine)
		from.AnchorType = validator.AnchorLines
	}
	return from
}

// isEdited reports whether an entry has the id that an extractor gave to another text.
func isEdited(entry extractor.Entry) bool {
	id := pack.ContentID(entry.Content)
	return len(entry.ID) == len(id) && string(entry.ID) != id
}

// hasWordsOf reports whether each word of an anchor is in a text, in any case.
func hasWordsOf(text, anchor string) bool {
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	missing := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(anchor), isBreak) {
		missing[word] = true
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), isBreak) {
		delete(missing, word)
	}
	return len(missing) == 0
}
