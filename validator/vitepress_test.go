package validator_test

import (
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestVitePressSettings(t *testing.T) {
	checkSettings(t, ".vitepress/config.js", "export default ", "a.md", []settingTest{
		{
			name:   "footnotes of version 2",
			config: "{}",
			files:  fixture.Files{"package.json": `{"devDependencies": {"vitepress": "^2.0.0-alpha.19"}}`},
			text:   "x[^b]\n\n[^b]: y\n\n[a](#footnote1)",
			want:   "a.md",
		},
		{
			name:   "no footnotes before it",
			config: "{}",
			files:  fixture.Files{"package.json": `{"devDependencies": {"vitepress": "2.0.0-alpha.18"}}`},
			text:   "x[^b]\n\n[^b]: y\n\n[a](#footnote1)",
			want:   "anchor-not-found",
		},
		{
			name:   "footnotes turned off",
			config: "{markdown: {footnote: false}}",
			files:  fixture.Files{"package.json": `{"devDependencies": {"vitepress": "next"}}`},
			text:   "x[^b]\n\n[^b]: y\n\n[a](#footnote1)",
			want:   "anchor-not-found",
		},
		{
			name:   "a version in a catalog",
			config: "{}",
			files: fixture.Files{
				"package.json":        `{"devDependencies": {"vitepress": "catalog:"}}`,
				"pnpm-workspace.yaml": "catalog: {vitepress: ^2.0.0}",
			},
			text: "## 1 B\n[a](#1-B)",
			want: "a.md",
		},
		{
			name:   "an unknown version",
			config: "{}",
			files:  fixture.Files{"package.json": `{"devDependencies": {"vitepress": "latest"}}`},
			text:   "## 1 B\n[a](#1-B) [a](#gone)",
			want:   "anchor-not-found unchecked",
		},
		{
			name:   "links of an included file",
			config: "{}",
			files: fixture.Files{
				"package.json": `{"devDependencies": {"vitepress": "2.0.0"}}`,
				"p/i.md":       "[a](./b)",
				"p/b.md":       "",
			},
			text: "<!--@include: ./p/i.md-->",
			want: "p/i.md p/b.md",
		},
		{
			name:   "links that are not rebased",
			config: "{markdown: {include: {rebaseRelativeUrls: false}}}",
			files: fixture.Files{
				"package.json": `{"devDependencies": {"vitepress": "2.0.0"}}`,
				"p/i.md":       "[a](./b)",
				"b.md":         "",
			},
			text: "<!--@include: ./p/i.md-->",
			want: "p/i.md b.md",
		},
		{
			name:   "a link with a target keeps its extension",
			config: "{}",
			files:  fixture.Files{"public/b.gpx": ""},
			text:   `[a](/b.gpx){download} [a](/b.gpx){target="_self"} [a](/b.gpx)`,
			want:   "public/b.gpx public/b.gpx file-not-found",
		},
		{
			name:   "extra extensions",
			config: "{}\nprocess.env.VITE_EXTRA_EXTENSIONS = 'gpx'",
			files:  fixture.Files{"public/b.gpx": ""},
			text:   "[a](/b.gpx)",
			want:   "public/b.gpx",
		},
		{
			name:   "a config that extends another",
			config: "{extends: {rewrites: {'p/:name?/b.md': 'b.md'}}}",
			files:  fixture.Files{"p/b.md": ""},
			text:   "[a](/b)",
			want:   "p/b.md",
		},
		{
			name:   "rewrites by a function",
			config: "{rewrites: (name) => name.slice(3)}",
			text:   "[a](/b) [a](gone.md)",
			want:   "file-not-found unchecked",
		},
		{
			name:   "a computed folder",
			config: "{srcDir: f(1)}",
			text:   "[a](/b)",
			want:   "unchecked",
		},
		{
			name:   "links that are known to be dead",
			config: "{ignoreDeadLinks: ['/play']}",
			text:   "[a](/play) [a](/gone)",
			want:   "file-not-found unchecked",
		},
		{
			name:   "a feed",
			config: "{async buildEnd() {}}",
			text:   "[a](/feed.xml) [a](/gone)",
			want:   "file-not-found unchecked",
		},
		{
			name:   "other delimiters of attributes",
			config: "{markdown: {attrs: {leftDelimiter: '%{'}}}",
			text:   "[a](#gone)",
			want:   "unchecked",
		},
		{
			name:   "a plugin that leaves headings alone",
			config: "{markdown: {config: (md) => md.use(tabs)}}",
			text:   "[a](#gone)",
			want:   "anchor-not-found",
		},
	})
}
