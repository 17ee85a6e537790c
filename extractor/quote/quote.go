// Package quote keeps quoted text equal to its source.
//
// A quote is a link with the comment <!-- sync --> after it, or just the comment
// <!-- sync: path#part -->. Code goes in the fence that follows that paragraph.
// Markdown goes between the paragraph and <!-- /sync -->. The package writes
// nothing: it returns fixes, which workspace.Workspace can apply or show as a diff.
package quote

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// Request says which files to sync. The zero value is the whole root.
type Request struct {
	// Paths are files, folders and globs, as in [validator.Request].
	Paths []string
	// NoIgnore makes sweeps disregard .gitignore files, and allows likely secrets
	// to be quoted.
	NoIgnore bool
	// Past, if not nil, tells what the quotes meant. A link that is unchanged since then
	// follows its lines, and a quote that would take the wrong text is refused.
	Past *validator.Past
}

// Result is the outcome of [Sync].
type Result struct {
	// Quotes is the number of quotes found, stale or not.
	Quotes int
	// Fixes has one fix for each file with stale quotes. It has one edit for each such quote,
	// and one for each link that follows its target. Once they are applied no quote is stale,
	// even one that quotes another.
	Fixes []validator.Fix
	// Together is set if a link follows lines that the fix of another file shifts. All
	// of the fixes must then be applied, or none.
	Together bool
	// Updates describes the fixes, with one item for each quote that they change.
	Updates []Update
	// Findings has an error for each quote that could not be synced, and any warnings.
	Findings []validator.Finding
	// Secrets has those of Findings that refuse to quote a likely secret, which
	// Request.NoIgnore allows.
	Secrets []validator.Finding
}

// Update is the change to one quote.
type Update struct {
	// Path is that of the fix, and Line is where the quote's link stands before it.
	Path string
	Line int
	// Removed counts the quote's old lines, other than blank ones, that its new text lacks.
	Removed int
	// Destination, if not empty, is the link's new one. It cites what the old one did.
	Destination string
}

// Sync works out what the quotes in some files should say. It fails if a
// requested path does not exist, or if what it needs of the past cannot be read.
func Sync(ctx context.Context, snapshot *validator.Snapshot, request Request) (*Result, error) {
	engine, err := public.Engine(snapshot)
	if err != nil {
		return nil, err
	}
	selection := tree.Selection{Paths: request.Paths, NoIgnore: request.NoIgnore, Wanted: tree.Entry.IsMarkdown}
	swept, err := engine.Sweep(ctx, selection)
	if err != nil {
		return nil, err
	}
	docs, findings, err := engine.ReadAll(ctx, swept, resolve.ReadOptions{AllowSecrets: request.NoIgnore})
	if err != nil {
		return nil, err
	}
	s := syncer{saved: engine, allowSecrets: request.NoIgnore}
	seen := map[string]bool{} // Symlinks can give one file several names.
	for i, doc := range docs {
		if doc == nil || seen[doc.Path] {
			continue
		}
		seen[doc.Path] = true
		places, strayMarkers := findPlaces(ctx, engine, doc)
		findings = append(findings, strayMarkers...)
		if len(places) > 0 {
			quotes := make([]quote, len(places))
			s.files = append(s.files, &file{entry: swept[i].Entry, saved: doc, places: places, quotes: quotes})
		}
	}
	if err := s.findIntents(ctx, request.Past); err != nil {
		return nil, err
	}
	if err := s.settle(ctx); err != nil {
		return nil, err
	}
	result := &Result{Together: s.together}
	for _, f := range s.files {
		result.Quotes += len(f.quotes)
		findings = append(findings, f.findings(engine.Severity())...)
		result.Secrets = append(result.Secrets, public.Findings(f.secrets())...)
		if len(f.edits) > 0 {
			result.Fixes = append(result.Fixes, newFix(f.saved, f.edits))
			result.Updates = append(result.Updates, f.updates()...)
		}
	}
	slices.SortStableFunc(findings, func(a, b resolve.Finding) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line)
	})
	result.Findings = public.Findings(findings)
	return result, nil
}

func newFix(doc *resolve.Document, edits []source.Edit) validator.Fix {
	converted := make([]validator.Edit, len(edits))
	for i, edit := range edits {
		converted[i] = validator.Edit{Span: parser.Span(edit.Span), Text: edit.Text}
	}
	return validator.NewFix(doc.Path, doc.Text, converted...)
}

func notSynced(why string) resolve.Judgement {
	return resolve.Judgement{Status: resolve.Error, Code: resolve.NotSynced, Message: "Not synced: " + why}
}
