package validator

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/load"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// resolver serves one call, whose goroutines share it. Its exported methods
// are for the packages built on this one, which reach it through a private.Box.
type resolver struct {
	*load.Loader
	config

	landings  memo.Map[lookup, load.Landing]
	guesses   memo.Map[lookup, string]
	aliases   memo.Map[struct{}, map[string][]string]
	absolutes memo.Map[string, string]
}

// Begin starts a call on the tree at fsys.
func (c config) Begin(fsys fs.FS) *resolver {
	return &resolver{Loader: load.New(fsys, c.flavor, c.cache), config: c}
}

// RootDir returns the root's folder on disk, with "/", or "" if it is unknown.
func (c config) RootDir() string { return c.rootDir }

// Files returns the call's view of the tree.
func (r *resolver) Files() *load.Loader { return r.Loader }

// Check gives the verdict on a link of the file from, which is called name.
func (r *resolver) Check(ctx context.Context, name string, from *load.File, link parser.Link) (Link, error) {
	written := source.Span(link.Destination).Of(from.Text)
	l := Link{Link: link, SourceFile: name, Status: StatusValid, written: scan.SplitDestination(written, syntaxOf(link.Kind)).Path}
	if err := r.resolve(ctx, from, &l); err != nil {
		return Link{}, fmt.Errorf("%s:%d: %w", name, link.Line, err)
	}
	return l, ctx.Err()
}

func syntaxOf(kind parser.LinkKind) scan.LinkKind {
	switch kind {
	case parser.LinkWiki:
		return scan.WikiLink
	case parser.LinkHTML:
		return scan.HTMLLink
	}
	return scan.MarkdownLink
}

func (r *resolver) resolve(ctx context.Context, from *load.File, l *Link) error {
	if l.Path == "" {
		l.SameFile, l.Target = true, r.targetAt(from.Path)
		return r.resolveAnchor(ctx, from, l)
	}
	landing, err := r.Locate(ctx, from, l.Link)
	entry := landing.Entry
	if err == nil {
		entry, err = r.fileOf(entry)
	}
	if err != nil {
		r.rejectPath(ctx, from, l, err)
		return nil
	}
	l.SameFile, l.Target = entry.Real == from.Path, r.targetAt(entry.Path)
	r.warnAboutPath(from, l, landing)

	switch {
	case l.Fragment == "":
		return nil
	case l.SameFile:
		return r.resolveAnchor(ctx, from, l)
	case entry.Type.IsDir():
		l.reject(CodeAnchorNotFound, fmt.Sprintf("Anchor not found: #%s (the folder has no README)", l.Fragment))
		return nil
	case !tree.IsMarkdown(entry.Real) && !r.citesLines(l.Fragment):
		return nil
	}
	file, err := r.Open(ctx, entry)
	switch {
	case errors.Is(err, source.ErrBinary) && !tree.IsMarkdown(entry.Real):
		return nil
	case err != nil:
		l.reject(CodeUnreadable, r.Unread(entry.Path, err))
		return nil
	}
	return r.resolveAnchor(ctx, file, l)
}

// fileOf returns the file that stands for an entry: itself, or a folder's
// README. A folder without one is returned as it is.
func (r *resolver) fileOf(entry tree.Entry) (tree.Entry, error) {
	if !entry.Type.IsDir() {
		return entry, entry.CheckRegular()
	}
	if name, ok := r.Readme(entry.Path); ok {
		if readme, err := r.Stat(name); err == nil && readme.Type.IsRegular() {
			return readme, nil
		}
	}
	return entry, nil
}

func (r *resolver) targetAt(name string) Target {
	absolute := name
	if r.rootDir != "" {
		absolute, _ = r.absolutes.Get(name, func() (string, error) {
			if name == "." {
				return r.rootDir, nil
			}
			return strings.TrimSuffix(r.rootDir, "/") + "/" + name, nil
		})
	}
	return Target{Path: name, AbsPath: absolute}
}

// Cite points a target at a span of its file.
func (r *resolver) Cite(target *Target, file *load.File, span source.Span) {
	target.Span, target.Text, target.Document = parser.Span(span), span.Of(file.Text), file.Doc
	target.StartLine, target.EndLine = file.Lines().Range(span)
}

// Unread words the failure to read a link's target.
func (r *resolver) Unread(name string, err error) string {
	return fmt.Sprintf("Cannot read target file: %s: %v", name, err)
}

func (l *Link) reject(code Code, message string) {
	l.Status, l.Code, l.Message, l.Suggestion = StatusError, code, message, ""
}

func (r *resolver) rejectPath(ctx context.Context, from *load.File, l *Link, err error) {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if l.reject(CodeFileNotFound, "Target file does not exist: "+l.written); r.flavor == parser.Obsidian {
			l.Message += l.Query // It is part of the name.
		}
		l.Suggestion = r.suggestPath(ctx, path.Dir(from.Path), l.Link)
	case errors.Is(err, tree.ErrOutside):
		l.reject(CodeOutsideRoot, "Target is outside the root: "+l.written)
	default:
		l.reject(CodeUnreadable, r.Unread(l.written, err))
	}
}

func (r *resolver) warnAboutPath(from *load.File, l *Link, landing load.Landing) {
	if !landing.Fallback && !landing.Ambiguous {
		return
	}
	l.Status, l.Suggestion = StatusWarning, r.spellPath(path.Dir(from.Path), l.Link, landing.Entry)
	if landing.Fallback {
		l.RecommendedPath = l.Suggestion
		l.Code, l.Message = CodePathMismatch, fmt.Sprintf("No file at %s; using %s", l.written, landing.Path)
	}
	if landing.Ambiguous {
		l.Code, l.Message = CodeAmbiguousPath, fmt.Sprintf("%d files match %s; using %s", landing.Rivals+1, l.written, landing.Path)
	}
}

// resolveAnchor finds the link's fragment in a file that has been read.
func (r *resolver) resolveAnchor(ctx context.Context, file *load.File, l *Link) error {
	if l.Fragment == "" {
		return nil
	}
	match, err := r.matchAnchor(ctx, file, l.Link)
	switch {
	case err != nil:
		return err
	case match.Found:
		l.Target.AnchorType = match.Type
		r.Cite(&l.Target, file, source.Span(match.Span))
	case r.citesLines(l.Fragment) && match.Suggestion == "":
		l.reject(CodeAnchorNotFound, fmt.Sprintf("Anchor not found: #%s (the last line is %d)", l.Fragment, file.Lines().Count()))
	default:
		l.reject(CodeAnchorNotFound, "Anchor not found: #"+l.Fragment)
		if match.Suggestion != "" {
			l.Suggestion = spellFragment(l.Kind, match.Suggestion)
		}
	}
	return nil
}
