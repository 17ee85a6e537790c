package strategy

import (
	"context"

	"github.com/mdpluck/mdpluck/internal/demand"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Default returns the chain of [StopMarker], [ShapeMarkers], [ForceMarker],
// [SectionLinks], [Embeds] and [FullFiles].
func Default() Strategy {
	return Chain(StopMarker(), ShapeMarkers(), ForceMarker(), SectionLinks(), Embeds(), FullFiles())
}

// StopMarker skips a link that is marked stop-extract-link, stop-extract, or
// with one of more markers.
func StopMarker(more ...string) Strategy {
	markers := append([]string{"stop-extract-link", "stop-extract"}, more...)
	return Marker(Skip("Stop marker prevents extraction"), markers...)
}

// ForceMarker extracts, with priority, a link that is marked force-extract,
// extract-link, or with one of more markers.
func ForceMarker(more ...string) Strategy {
	forced := Decision{Action: ActionExtract, Reason: "Force marker overrides defaults", Priority: 1}
	return Marker(forced, append([]string{"force-extract", "extract-link"}, more...)...)
}

// SectionLinks extracts a link to a heading, a block, lines, a declaration or a region.
func SectionLinks() Strategy {
	hasAnchor := func(in Input) bool { return in.Target.AnchorType != "" }
	return when(Extract("Section links eligible by default"), hasAnchor)
}

// Embeds extracts an embedded Markdown file: ![[note]], or ![](note.md) as
// Obsidian writes it when wikilinks are turned off. GitHub has no embeds. It
// also extracts what an include or an @import takes, from a file of any kind.
func Embeds() Strategy {
	return when(Extract("Embeds eligible by default"), func(in Input) bool {
		kind := scan.LinkKindOf(in.Link.Kind)
		isEmbed := in.Link.Embed && resolve.EmbedsText(kind, in.Link.Path, in.Flavor)
		return kind.AlwaysEmbeds() || isEmbed && source.IsMarkdown(in.Target.Path)
	})
}

// FullFiles extracts every link if the request asks for full files.
func FullFiles() Strategy {
	return when(Extract("CLI flag --full-files forces extraction"), func(in Input) bool { return in.FullFiles })
}

// builtin is a strategy that says when it needs the target's text, and which markers are its own.
type builtin struct {
	Func
	demand.TextIf
	markers []string
}

// everyLink is the TextIf of a strategy that always needs the text.
func everyLink(string) bool { return true }

func when(decision Decision, applies func(Input) bool) builtin {
	return builtin{Func: func(_ context.Context, in Input) (Decision, error) {
		if applies(in) {
			return decision, nil
		}
		return Decision{}, nil
	}}
}
