package resolve

import (
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/engine/site/docusaurus"
	"github.com/mdpluck/mdpluck/internal/engine/site/hugo"
	"github.com/mdpluck/mdpluck/internal/engine/site/mdbook"
	"github.com/mdpluck/mdpluck/internal/engine/site/mkdocs"
	"github.com/mdpluck/mdpluck/internal/engine/site/vitepress"
	"github.com/mdpluck/mdpluck/parser"
)

// generators has the generator of each flavour that is named after one.
var generators = [...]*site.Generator{
	parser.MkDocs:     mkdocs.Generator,
	parser.Docusaurus: docusaurus.Generator,
	parser.Hugo:       hugo.Generator,
	parser.MdBook:     mdbook.Generator,
	parser.VitePress:  vitepress.Generator,
}

// plainFlavors has the other flavours, each with the generators whose sites it looks for.
var plainFlavors = [...]struct {
	profile    *flavor.Profile
	generators []*site.Generator
}{
	parser.Mixed:    {flavor.Mixed, generators[parser.MkDocs:]},
	parser.GitHub:   {profile: flavor.GitHub},
	parser.Obsidian: {profile: flavor.Obsidian},
}

// GeneratorOf returns the generator that a flavour is named after, or nil.
func GeneratorOf(f parser.Flavor) *site.Generator {
	if int(f) >= len(generators) {
		return nil
	}
	return generators[f]
}

// ProfileOf returns how a valid flavour reads a lone text.
func ProfileOf(f parser.Flavor) *flavor.Profile {
	if generator := GeneratorOf(f); generator != nil {
		return generator.Profile
	}
	return plainFlavors[f].profile
}

// offSiteProfile returns how a flavour reads the files that are no page of a site.
func offSiteProfile(f parser.Flavor) *flavor.Profile {
	if GeneratorOf(f) != nil {
		return flavor.GitHub
	}
	return plainFlavors[f].profile
}

// generatorsOf returns the generators whose sites a flavour looks for.
func generatorsOf(f parser.Flavor) []*site.Generator {
	if generator := GeneratorOf(f); generator != nil {
		return []*site.Generator{generator}
	}
	return plainFlavors[f].generators
}
