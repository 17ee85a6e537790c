package resolve

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

var agentFiles = []string{"CLAUDE.md", "CLAUDE.local.md", "GEMINI.md"}

// isAgentFile reports whether a file holds the instructions of an agent that reads
// @path as an import. An AGENTS.md does if such a file beside it is a symlink to it.
func (s *Snapshot) isAgentFile(entry tree.Entry) bool {
	dir, name := path.Split(entry.Real)
	return slices.ContainsFunc(agentFiles, func(agentFile string) bool {
		if name != "AGENTS.md" {
			return name == agentFile || path.Base(entry.Path) == agentFile
		}
		other, err := s.files.Stat(dir + agentFile)
		return err == nil && other.Real == entry.Real
	})
}

// imported returns a Markdown file as it is read when an agent's file imports it:
// its own @paths are imports too.
func (s *Snapshot) imported(ctx context.Context, entry tree.Entry, access tree.Access) (*Document, error) {
	doc, err := s.document(ctx, entry, access, s.keyOf(entry, true))
	if err != nil || slices.ContainsFunc(doc.Index.Links, isImport) {
		return doc, err
	}
	return s.Markdown(ctx, entry, access) // Excerpts merge only if they are of the same document.
}

func isImport(link scan.Link) bool { return link.Kind == scan.ImportLink }

// withImports follows the imports of some files, however indirectly. An imported file
// that imports more takes the place of its plain document, or is added.
func (s *Snapshot) withImports(ctx context.Context, files []*Group) []*Group {
	var pending []*Document
	for _, file := range files {
		if file.Doc.Index.Has(scan.Imports) {
			pending = append(pending, file.Doc)
		}
	}
	if len(pending) == 0 {
		return files
	}
	byPath := map[string]*Group{}
	for _, file := range files {
		byPath[file.Doc.Path] = file
	}
	seen := map[*Document]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, doc := range s.importsOf(ctx, pending[0]) {
			if seen[doc] || !doc.Index.Has(scan.Imports) {
				continue
			}
			seen[doc] = true
			pending = append(pending, doc)
			if byPath[doc.Path] == nil {
				byPath[doc.Path] = &Group{File: doc.Path}
				files = append(files, byPath[doc.Path])
			}
			byPath[doc.Path].Segment = doc.All()
		}
	}
	slices.SortFunc(files, byFile)
	return files
}

func byFile(a, b *Group) int { return strings.Compare(a.File, b.File) }

// IsReadFrom reports whether a document is an agent's file of some name, such as
// GEMINI.md, or is imported by one, however indirectly.
func (s *Snapshot) IsReadFrom(ctx context.Context, agentFile string, doc *Document) bool {
	names, err := s.files.Names(ctx)
	if err != nil || path.Base(doc.Path) == agentFile {
		return true
	}
	var pending []*Document
	for _, name := range names.EndingWith(agentFile).Paths {
		entry, _ := s.files.Stat(name)
		if first, err := s.imported(ctx, entry, tree.Guarded); err == nil {
			pending = append(pending, first)
		}
	}
	seen := map[string]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if next := pending[0]; !seen[next.Path] {
			seen[next.Path] = true
			pending = append(pending, s.importsOf(ctx, next)...)
		}
	}
	return seen[doc.Path]
}

// importsOf returns the Markdown files that a document imports, as far as they can be read.
func (s *Snapshot) importsOf(ctx context.Context, from *Document) (docs []*Document) {
	for _, link := range from.Links(from.Whole()) {
		if !isImport(link.Link) {
			continue
		}
		landing, err := s.locateOwn(ctx, from, from.Lookup(&link))
		if err != nil || !source.IsMarkdown(landing.Real) {
			continue
		}
		if doc, err := s.imported(ctx, landing.Entry, tree.Guarded); err == nil {
			docs = append(docs, doc)
		}
	}
	return docs
}

// withMentions returns a document's index with the mentions that prove to be links.
func (s *Snapshot) withMentions(ctx context.Context, doc *Document) (*scan.Index, error) {
	if len(doc.Index.Mentions) == 0 {
		return doc.Index, nil
	}
	links := slices.DeleteFunc(slices.Clone(doc.Index.Mentions), func(mention scan.Link) bool {
		return !s.isLink(ctx, doc, doc.LinkAt(&mention))
	})
	if len(links) == 0 {
		return doc.Index, ctx.Err()
	}
	return doc.Index.WithLinks(links), ctx.Err()
}

// isLink reports whether a mention names a file, or was plainly meant to.
func (s *Snapshot) isLink(ctx context.Context, from *Document, mention *Link) bool {
	name := mention.Path
	lookup := from.Lookup(mention)
	landing, err := s.locateOwn(ctx, from, lookup)
	_, isAmbiguous := errors.AsType[severalFiles](err)
	switch {
	case mention.Kind == scan.QuoteLink && isPlainlySource(mention):
		return true
	case name == "":
		return false
	case err == nil && !landing.Type.IsDir(), isAmbiguous:
		return true
	case mention.Kind == scan.QuoteLink:
		return false
	case mention.Kind == scan.ImportLink: // Without these signs it may be a person or a package.
		hasStart := strings.HasPrefix(name, "~/") || strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../")
		return hasStart || path.Ext(name) == ".md"
	case !errors.Is(err, fs.ErrNotExist) || !looksLikePath(name):
		return false
	case mention.Kind == scan.SourceLink && isPlainlyFile(mention):
		return true
	}
	// A missing file counts if its folder exists.
	lookup.Path, _ = path.Split(name)
	landing, err = s.locateOwn(ctx, from, lookup)
	return lookup.Path != "" && err == nil && landing.Type.IsDir()
}

// isPlainlySource tells the source of a quote from a remark, such as "sync: weekly" or
// "sync: see #12", even if the file is gone.
func isPlainlySource(link *Link) bool {
	isNumber := func(text string) bool { return strings.Trim(text, ".0123456789") == "" } // or is empty
	switch {
	case link.Path == "":
		return !isNumber(link.Fragment)
	case strings.ContainsAny(link.Path, " \t"):
		return tree.IsRelative(link.Path)
	}
	return tree.IsRelative(link.Path) || !isNumber(path.Ext(link.Path)) || !isNumber(link.Fragment)
}

// looksLikePath is false for a command, a pattern, and a path of the machine's.
func looksLikePath(code string) bool {
	return !path.IsAbs(code) && !strings.ContainsAny(code, " \t{}$=,;:\\") && !strings.Contains(code, "...")
}

// isPlainlyFile reports whether a source is a file, and no product such as Node.js or
// address such as example.org/page.html.
func isPlainlyFile(cited *Link) bool {
	top, _, hasFolder := strings.Cut(cited.Path, "/")
	if !hasFolder {
		return source.IsMarkdown(cited.Path) || WrittenType(cited.Fragment) == Lines
	}
	isHost := strings.Contains(strings.TrimLeft(top, "."), ".")
	return !isHost && scan.HasExtension(cited.Path)
}
