package site

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// ReadText returns the text of a file. It is for a [Generator.Marker], which has
// no site yet; the rest of a generator uses [Site.Text].
func ReadText(files *tree.Tree, name string) (string, error) {
	file, err := files.ReadUnguarded(name)
	if err != nil {
		return "", err
	}
	return file.Text, nil
}

// Text returns the whole text of a config, a template or a table of contents.
func (s *Site) Text(name string) (string, error) {
	if source.IsMarkdown(name) {
		s.DependOn(name)
	}
	return ReadText(s.Files, name)
}

// DependOn notes that the site reads more than the front matter of a Markdown file,
// or of those below a folder, so that an edit of one outdates the site.
//
// [Generator.Read] must call it for all that the rules may later pass to
// [Site.Text]. Otherwise a site could outlive an edit, and then read the old text.
func (s *Site) DependOn(name string) {
	if entry, err := s.Files.Stat(name); err == nil {
		s.dependencies.Store(entry.Real, nil)
	}
}

func (s *Site) dependsOn(name string) bool {
	for {
		if _, ok := s.dependencies.Load(name); ok || name == path.Dir(name) {
			return ok
		}
		name = path.Dir(name)
	}
}

// FrontMatter returns some keys of a page's front matter, or nil if the page cannot
// be read. The keys are in lower case, and a site must always pass the same.
func (s *Site) FrontMatter(name string, keys []string) *data.Value {
	values, _ := s.frontMatters.Get(name, func() (*data.Value, error) {
		file, err := s.Files.BorrowStartUnguarded(name, scan.HasAllFrontMatter)
		if err != nil {
			return nil, nil
		}
		return s.FrontMatterOf(file, keys), nil
	})
	return values
}

// frontMatterFact has the generator's syntax and the keys that it asks for.
type frontMatterFact struct {
	syntax scan.Syntax
	keys   string
}

// FrontMatterOf is like [Site.FrontMatter], for a file that is at hand.
func (s *Site) FrontMatterOf(file *tree.File, keys []string) *data.Value {
	syntax := s.Profile.Syntax | scan.Metadata
	values, _ := memo.Fact(&file.Facts, frontMatterFact{syntax, strings.Join(keys, " ")}, func() (*data.Value, error) {
		// The values point into a copy, so that they do not keep the page's body in memory.
		front := strings.Clone(syntax.FrontMatter(file.Text).Of(file.Text))
		return syntax.FrontMatter(front).Pick(keys...), nil
	})
	return values
}

// Mentions reports whether a file can be read and contains any of the words.
func (s *Site) Mentions(name string, words ...string) bool {
	text, err := s.Text(name)
	return err == nil && ContainsAny(text, words...)
}

// Config decodes a file of keys with values. It returns nil, in which every key is
// missing, if the name is empty or decoding fails. A failure becomes the site's fault.
func (s *Site) Config(name string) *data.Value {
	if name == "" {
		return nil
	}
	value, err := s.Decode(name)
	if err == nil && !value.Is(data.Map) && !value.Is(data.Null) && !value.Is(data.Computed) {
		err = &data.Error{Line: value.Line, Message: "want keys with values"}
	}
	if err != nil {
		s.SetFault(name, err)
		return nil
	}
	return value
}

// SetFault records why a config cannot be read, unless the site has a fault already.
func (s *Site) SetFault(name string, err error) {
	s.Fault = cmp.Or(s.Fault, &fs.PathError{Op: "read", Path: name, Err: err})
}

// ConfigText is [Site.Text] with the limit of a config.
func (s *Site) ConfigText(name string) (string, error) {
	const maxConfig = 4 << 20
	text, err := s.Text(name)
	if len(text) > maxConfig {
		return "", fmt.Errorf("%w of 4 MiB for a site's config", source.ErrLimit)
	}
	return text, err
}

// Decode reads TOML, YAML, JSON or the literals of a script, by the file's extension.
func (s *Site) Decode(name string) (*data.Value, error) {
	text, err := s.ConfigText(name)
	if err != nil {
		return nil, err
	}
	return data.Config(name, text, s.loadModule)
}

// loadModule finds the file that a script imports, as a bundler would.
func (s *Site) loadModule(importer, imported string) (name, text string, ok bool) {
	stem := path.Join(path.Dir(importer), imported)
	for _, ending := range []string{"", ".ts", ".mts", ".js", ".mjs", ".cjs", ".json", "/index.ts", "/index.js"} {
		// TypeScript imports "a.ts" as "a.js".
		for _, name := range []string{stem + ending, strings.TrimSuffix(stem, ".js") + ending} {
			if text, err := s.Text(name); err == nil {
				return name, text, true
			}
		}
	}
	return "", "", false
}
