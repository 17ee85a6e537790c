package render_test

import (
	"testing"

	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestSitePages(t *testing.T) {
	for name, test := range map[string]struct {
		files  fixture.Files
		format render.Format
		want   string
	}{
		"a link by URL takes its source's section": {
			files: fixture.Files{
				"hugo.toml": "contentDir = '.'",
				"src.md":    "[a](/earth/#clay)",
				"soil.md":   "---\nslug: earth\n---\n## Pots {#clay}\n\nRed.\n\n## Next",
			},
			format: render.Markdown,
			want:   "## File: soil.md#clay\n\nLines 4-6\n\n## Pots {#clay}\n\nRed.\n",
		},
		"Liquid in a link that is copied off its site becomes a path": {
			files: fixture.Files{
				"_config.yml": "baseurl: /b\nsource: d",
				"src.md":      "[a](d/soil.md#s)",
				"d/soil.md":   "## S\n[b]({{ '/pot#x' | relative_url }})",
				"d/pot.md":    "## X",
			},
			format: render.Markdown,
			want:   "## File: d/soil.md#s\n\nLines 1-2\n\n## S\n[b](d/pot.md#x)\n",
		},
		"code is included without its markers": {
			files: fixture.Files{
				"book.toml": "book.src = '.'",
				"src.md":    "```rust\n{{#include a.rs:x}}\n```\n",
				"a.rs":      "0\n// ANCHOR: x\n1\n// ANCHOR: y\n2\n// ANCHOR_END: y\n// ANCHOR_END: x\n",
			},
			format: render.Inline,
			want:   "```rust\n1\n2\n```\n",
		},
		"includes nest": {
			files: fixture.Files{
				".vitepress/config.js": "",
				"src.md":               "<!--@include: ./p/a.md-->\n",
				"p/a.md":               "A\n\n<!--@include: ./b.md{2,2}-->\n",
				"p/b.md":               "1\n2\n3\n",
			},
			format: render.Inline,
			want:   "A\n\n2\n",
		},
		"a snippet keeps its indent": {
			files: fixture.Files{
				"mkdocs.yml": "docs_dir: .\nmarkdown_extensions: [admonition, pymdownx.snippets]",
				"src.md":     "!!! note\n\n    --8<-- \"a.md\"\n",
				"a.md":       "1\n\n2\n",
			},
			format: render.Inline,
			want:   "!!! note\n\n    1\n\n    2\n",
		},
	} {
		result := extract(t, test.files, 1)
		fixture.Equal(t, name, rendered(t, result, render.Request{Format: test.format}).Text, test.want)
	}
}
