package resolve

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

var agentFiles = []string{"CLAUDE.md", "CLAUDE.local.md", "GEMINI.md"}

// isAgentFile reports whether a file has the instructions of an agent that knows
// imports. An AGENTS.md does if such a file beside it is a symlink to it.
func (s *Snapshot) isAgentFile(entry tree.Entry) bool {
	dir, name := path.Split(entry.Real)
	return slices.ContainsFunc(agentFiles, func(agents string) bool {
		if name != "AGENTS.md" {
			return name == agents || path.Base(entry.Path) == agents
		}
		other, err := s.files.Stat(dir + agents)
		return err == nil && other.Real == entry.Real
	})
}

// Imported returns a Markdown file as it is read when an agent's file imports it.
func (s *Snapshot) Imported(ctx context.Context, entry tree.Entry) (*Document, error) {
	doc, err := s.markdown(ctx, entry, true)
	if err != nil || slices.ContainsFunc(doc.Index.Links, isImport) {
		return doc, err
	}
	return s.Markdown(ctx, entry) // One reading of a file lets its excerpts merge.
}

func isImport(link scan.Link) bool { return link.Kind == scan.ImportLink }

// WithImports reads as such the swept files that agents' instructions import, and adds
// those that were not swept if they import more.
func (s *Snapshot) WithImports(ctx context.Context, swept []tree.Swept, docs []*Document) ([]tree.Swept, []*Document) {
	for _, imported := range s.imports(ctx, docs) {
		if i := slices.IndexFunc(docs, func(doc *Document) bool { return doc != nil && doc.Path == imported.Path }); i >= 0 {
			docs[i] = imported
			continue
		}
		i, _ := slices.BinarySearchFunc(swept, imported.Path, func(file tree.Swept, name string) int { return strings.Compare(file.Path, name) })
		swept, docs = slices.Insert(swept, i, tree.Swept{Entry: tree.Entry{Path: imported.Path, Real: imported.Path}}), slices.Insert(docs, i, imported)
	}
	return swept, docs
}

// imports returns what the documents import, however indirectly, and that itself
// imports more. Nil documents are passed over.
func (s *Snapshot) imports(ctx context.Context, docs []*Document) (found []*Document) {
	seen := map[*Document]bool{}
	pending := slices.DeleteFunc(slices.Clone(docs), func(doc *Document) bool { return doc == nil || doc.isHusk || !doc.Index.Has(scan.Imports) })
	for ; len(pending) > 0; pending = pending[1:] {
		for _, link := range pending[0].Links(pending[0].Whole()) {
			if !isImport(link.Link) {
				continue
			}
			landing, err := s.locateMention(pending[0].Lookup(&link))
			if err != nil || !source.IsMarkdown(landing.Real) || s.files.CheckSecret(landing.Entry) != nil {
				continue
			}
			if doc, err := s.Imported(ctx, landing.Entry); err == nil && doc.Index.Has(scan.Imports) && !seen[doc] {
				seen[doc], found, pending = true, append(found, doc), append(pending, doc)
			}
		}
	}
	return found
}

// withMentions returns a document's index with the mentions that prove to be links.
func (s *Snapshot) withMentions(doc *Document) *scan.Index {
	links := slices.DeleteFunc(slices.Clone(doc.Index.Mentions), func(mention scan.Link) bool {
		link := doc.newLink(&mention)
		return !s.isLink(doc.Lookup(&link))
	})
	if len(links) == 0 {
		return doc.Index
	}
	return doc.Index.WithLinks(links)
}

// isLink reports whether a mention names a file, or was plainly meant to.
func (s *Snapshot) isLink(mention flavor.Lookup) bool {
	name := mention.Path
	landing, err := s.locateMention(mention)
	switch {
	case name == "":
		return false
	case err == nil && !landing.Type.IsDir():
		return true
	case mention.Kind == scan.ImportLink:
		return strings.HasPrefix(name, "~/") || strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") || path.Ext(name) == ".md"
	case !errors.Is(err, fs.ErrNotExist) || path.IsAbs(name) || strings.ContainsAny(name, " \t{}$=,;:\\") || strings.Contains(name, "..."):
		return false
	}
	mention.Path, _ = path.Split(name)
	landing, err = s.locateMention(mention)
	return mention.Path != "" && err == nil && landing.Type.IsDir()
}

// locateMention tries the document's folder and then, for a path, the root. It has
// no fallbacks, since most mentions are mere words.
func (s *Snapshot) locateMention(mention flavor.Lookup) (flavor.Landing, error) {
	if mention.Kind == scan.ImportLink && (path.IsAbs(mention.Path) || strings.HasPrefix(mention.Path, "~/")) {
		return flavor.Landing{}, flavor.Unknowable("It names a file of one computer")
	}
	entry, err := s.files.Stat(mention.FromFolder())
	if mention.Kind == scan.PathLink && (err != nil || entry.Type.IsDir()) {
		if fromRoot, failure := s.files.Stat(path.Join(mention.Top, mention.Path)); failure == nil {
			entry, err = fromRoot, nil
		}
	}
	return flavor.Landing{Entry: entry}, err
}
