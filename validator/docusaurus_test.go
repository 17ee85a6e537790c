package validator_test

import (
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestDocusaurusSettings(t *testing.T) {
	checkSettings(t, "docusaurus.config.js", "export default ", "docs/a.md", []settingTest{
		{
			name:   "createRedirects",
			config: "{presets: [['classic', {}]], plugins: [['client-redirects', {createRedirects(path) {}}]]}",
			text:   "[a](/old) [a](gone.md)",
			want:   "file-not-found unchecked",
		},
		{
			name: "redirects with a computed target",
			config: "{presets: [['classic', {}]], plugins: [['client-redirects', {redirects: [{from: " +
				"'/old', to: f(1)}]}]]}",
			text: "[a](/old) [a](/older)",
			want: "file-not-found unchecked",
		},
		{
			name:   "other extensions",
			config: "{presets: [['classic', {}]], plugins: [['client-redirects', {fromExtensions: ['htm']}]]}",
			text:   "[a](/docs/a.htm) [a](/gone)",
			want:   "file-not-found unchecked",
		},
		{
			name:   "only some versions",
			config: "{presets: [['classic', {docs: {onlyIncludeVersions: ['current', '1']}}]]}",
			files: fixture.Files{
				"versions.json":                 `["2", "1"]`,
				"versioned_docs/version-1/b.md": "",
				"versioned_docs/version-2/b.md": "",
			},
			text: "[a](/docs/b) [a](/docs/2/b)",
			want: "versioned_docs/version-1/b.md file-not-found",
		},
		{
			name:   "a computed last version",
			config: "{presets: [['classic', {docs: {lastVersion: f(1)}}]]}",
			files: fixture.Files{
				"versions.json":                 `["2", "1"]`,
				"versioned_docs/version-1/b.md": "",
				"versioned_docs/version-2/b.md": "",
			},
			text: "[a](/docs/2/b)",
			want: "unchecked",
		},
		{
			name:   "a version's own sidebars",
			config: "{}",
			files: fixture.Files{
				"versions.json":                 `["2", "1"]`,
				"versioned_docs/version-1/b.md": "",
				"versioned_docs/version-2/b.md": "",
				"versioned_sidebars/version-1-sidebars.json": `{"s": [{"link": ` +
					`{"type": "generated-index", "slug": "/all"}}]}`,
			},
			text: "[a](/docs/1/all) [a](/docs/all)",
			want: "file-not-found unchecked",
		},
		{
			name:   "a parser of number prefixes",
			config: "{presets: [['classic', {docs: {numberPrefixParser: (name) => ({filename: name})}}]]}",
			files:  fixture.Files{"docs/01-b.md": ""},
			text:   "[a](/docs/01-b)",
			want:   "unchecked",
		},
		{
			name:   "a spread of unknown options",
			config: "{presets: [['classic', {docs: {...options}}]]}",
			text:   "[a](/b)",
			want:   "unchecked",
		},
		{
			name:   "a computed base",
			config: "{presets: [['classic', {}]], baseUrl: test ? '/x/' : '/'}",
			files:  fixture.Files{"docs/b.md": ""},
			text:   "[a](/docs/b) [a](/x/docs/b) [a](/x/docs/c)",
			want:   "docs/b.md file-not-found unchecked",
		},
		{
			name:   "a computed trailingSlash",
			config: "{presets: [['classic', {}]], trailingSlash: f(1)}",
			files:  fixture.Files{"docs/b.md": ""},
			text:   "[a](../b) [a](/gone)",
			want:   "file-not-found unchecked",
		},
		{
			name:   "a parser of front matter",
			config: "{presets: [['classic', {}]], markdown: {async parseFrontMatter(p) {}}}",
			text:   "[a](/gone) [a](#gone)",
			want:   "anchor-not-found unchecked",
		},
		{
			name:   "a hook for broken links",
			config: "{presets: [['classic', {}]], markdown: {hooks: {onBrokenMarkdownLinks: () => '/'}}}",
			text:   "[a](gone.md)",
			want:   "unchecked",
		},
		{
			name: "a computed severity is no hook",
			config: "{presets: [['classic', {}]], markdown: {hooks: {onBrokenMarkdownLinks: test ? " +
				"'warn' : 'throw'}}}",
			text: "[a](gone.md)",
			want: "file-not-found",
		},
		{
			name:   "a remark plugin that rewrites links",
			config: "{presets: [['classic', {docs: {remarkPlugins: [require('./p')]}}]]}",
			files:  fixture.Files{"p.js": "module.exports = () => (node) => { node.url = f(node) }"},
			text:   "[a](/gone) [a](#gone)",
			want:   "anchor-not-found unchecked",
		},
		{
			name:   "a plugin that adds routes",
			config: "{presets: [['classic', {}]], plugins: ['./p']}",
			files:  fixture.Files{"p/index.js": "actions.addRoute(route)"},
			text:   "[a](/gone)",
			want:   "unchecked",
		},
		{
			name:   "an id in a comment",
			config: "{presets: [['classic', {}]], markdown: {format: 'md'}}",
			text:   "## B <!-- #c -->\n\n[a](#c) [a](#d)",
			want:   "anchor-not-found unchecked",
		},
		{
			name:   "a prefix of footnotes",
			config: "{presets: [['classic', {}]], markdown: {remarkRehypeOptions: {clobberPrefix: ''}}}",
			text:   "x[^b]\n\n[^b]: y\n\n[a](#fn-b)",
			want:   "docs/a.md",
		},
		{
			name:   "a locale with its own base",
			config: "{presets: [['classic', {}]], i18n: {locales: ['fr'], localeConfigs: {fr: {baseUrl: '/f/'}}}}",
			text:   "[a](/f/docs/a) [a](/fr/docs/a)",
			want:   "file-not-found unchecked",
		},
		{
			name:   "a host's config over the limit",
			config: "{}",
			files:  fixture.Files{"netlify.toml": strings.Repeat("[[redirects]]\n", 20_000)},
			text:   "[a](/gone)",
			want:   "unchecked",
		},
	})
}
