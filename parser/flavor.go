package parser

import (
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
)

// Flavor selects the Markdown syntax and the rules by which links resolve.
// The zero value is [Mixed].
type Flavor uint8

const (
	// Mixed accepts what any other flavour does. It finds sites by their configs.
	Mixed Flavor = iota
	// GitHub reads documents as github.com does. Wikilinks, embeds, block ids
	// and %% comments are plain text.
	GitHub
	// Obsidian reads documents as the notes of an Obsidian vault.
	Obsidian

	// In the flavour of a generator, a link on one of the site's pages is valid if it
	// works on the built site, going by the site's config. Other files are read as GitHub
	// reads them. Parse sees no config, and assumes the most common settings.

	// MkDocs reads the sites that have a mkdocs.yml.
	MkDocs
	// Docusaurus reads the sites that have a docusaurus.config.js or .ts.
	Docusaurus
	// Hugo reads the sites that have a hugo.toml, or another of Hugo's configs.
	Hugo
	// MdBook reads the books that have a book.toml, or a src/SUMMARY.md.
	MdBook
	// VitePress reads the sites that have a .vitepress folder.
	VitePress
	// Jekyll reads the sites that have a _config.yml, as Jekyll or GitHub Pages builds them.
	Jekyll
	// Starlight reads the Astro sites whose astro.config.mjs or .ts imports Starlight.
	Starlight
	// Mintlify reads the sites that have a docs.json, or the older mint.json.
	Mintlify
)

var flavors = [...]struct {
	name   string
	syntax scan.Syntax
}{
	Mixed:      {"mixed", scan.MixedSyntax},
	GitHub:     {"github", scan.GitHubSyntax},
	Obsidian:   {"obsidian", scan.ObsidianSyntax},
	MkDocs:     {"mkdocs", scan.MkDocsSyntax},
	Docusaurus: {"docusaurus", scan.DocusaurusSyntax},
	Hugo:       {"hugo", scan.HugoSyntax},
	MdBook:     {"mdbook", scan.MdBookSyntax},
	VitePress:  {"vitepress", scan.VitePressSyntax},
	Jekyll:     {"jekyll", scan.JekyllSyntax},
	Starlight:  {"starlight", scan.StarlightSyntax},
	Mintlify:   {"mintlify", scan.MintlifySyntax},
}

// String returns the flavour's name in lower case, such as "github".
func (f Flavor) String() string {
	if int(f) >= len(flavors) {
		return fmt.Sprintf("Flavor(%d)", f)
	}
	return flavors[f].name
}

// MarshalText returns the flavour's name, or an error if f is no flavour.
func (f Flavor) MarshalText() ([]byte, error) {
	if int(f) >= len(flavors) {
		return nil, fmt.Errorf("unknown flavor %d", f)
	}
	return []byte(f.String()), nil
}

// UnmarshalText sets f from a name that String returns, in any letter case.
func (f *Flavor) UnmarshalText(name []byte) error {
	var names []string
	for i, flavor := range flavors {
		if strings.EqualFold(flavor.name, string(name)) {
			*f = Flavor(i)
			return nil
		}
		names = append(names, flavor.name)
	}
	return fmt.Errorf("unknown flavor %q: want one of %s", name, strings.Join(names, ", "))
}
