package resolve

import (
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/engine/site/docusaurus"
	"github.com/mdpluck/mdpluck/internal/engine/site/hugo"
	"github.com/mdpluck/mdpluck/internal/engine/site/jekyll"
	"github.com/mdpluck/mdpluck/internal/engine/site/mdbook"
	"github.com/mdpluck/mdpluck/internal/engine/site/mintlify"
	"github.com/mdpluck/mdpluck/internal/engine/site/mkdocs"
	"github.com/mdpluck/mdpluck/internal/engine/site/starlight"
	"github.com/mdpluck/mdpluck/internal/engine/site/vitepress"
	"github.com/mdpluck/mdpluck/parser"
)

// flavors says how each flavour reads a tree.
var flavors = [...]struct {
	// offSite reads the files that are no page of a site.
	offSite *flavor.Profile
	// generator is set in a generator's own flavour. The tree must then have such a
	// site, and its pages are judged by that site's rules alone.
	generator *site.Generator
	// findsAllSites looks for the sites of every generator. A link that fails on
	// its site is then tried by the offSite profile too. The routes of other sites are guessed.
	findsAllSites bool
}{
	parser.Mixed:      {offSite: flavor.Mixed, findsAllSites: true},
	parser.GitHub:     {offSite: flavor.GitHub},
	parser.Obsidian:   {offSite: flavor.Obsidian},
	parser.MkDocs:     {offSite: flavor.GitHub, generator: mkdocs.Generator},
	parser.Docusaurus: {offSite: flavor.GitHub, generator: docusaurus.Generator},
	parser.Hugo:       {offSite: flavor.GitHub, generator: hugo.Generator},
	parser.MdBook:     {offSite: flavor.GitHub, generator: mdbook.Generator},
	parser.VitePress:  {offSite: flavor.GitHub, generator: vitepress.Generator},
	parser.Jekyll:     {offSite: flavor.GitHub, generator: jekyll.Generator},
	parser.Starlight:  {offSite: flavor.GitHub, generator: starlight.Generator},
	parser.Mintlify:   {offSite: flavor.GitHub, generator: mintlify.Generator},
}

// GeneratorOf returns the generator that a flavour is named after, or nil.
func GeneratorOf(f parser.Flavor) *site.Generator {
	if int(f) >= len(flavors) {
		return nil
	}
	return flavors[f].generator
}

// ProfileOf returns the profile by which a flavour reads a text that stands alone,
// with no config at hand. The flavour must be a known one.
func ProfileOf(f parser.Flavor) *flavor.Profile {
	if generator := GeneratorOf(f); generator != nil {
		return generator.Profile
	}
	return flavors[f].offSite
}

// generatorsOf returns the generators whose sites a flavour looks for.
func generatorsOf(f parser.Flavor) (generators []*site.Generator) {
	for other, rules := range flavors {
		if rules.generator != nil && (other == int(f) || flavors[f].findsAllSites) {
			generators = append(generators, rules.generator)
		}
	}
	return generators
}
