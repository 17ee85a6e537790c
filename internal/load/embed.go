package load

import (
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// IsEmbed reports whether a link is ![[note]], or ![](note.md) as Obsidian writes
// it when wikilinks are turned off. Other images are no embeds.
func IsEmbed(link parser.Link, flavor parser.Flavor) bool {
	return link.Embed && flavor != parser.GitHub &&
		(link.Kind == parser.LinkWiki || link.Kind == parser.LinkMarkdown && tree.IsMarkdown(link.Path))
}
