package validator_test

import (
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

const mintlifyStart = `{"name": "S", "navigation": {}`

func TestMintlifySettings(t *testing.T) {
	const spec = "paths:\n  /beds/{id}:\n    get: {summary: Get a bed, tags: [Beds]}"
	checkSettings(t, "docs.json", mintlifyStart, "g/a.mdx", []settingTest{
		{
			name: "extensions", config: "}", files: fixture.Files{"g/b.mdx": ""},
			text: "[a](./b.md) [a](/g/b.md) [a](/g/b.html)", want: "g/b.mdx g/b.mdx file-not-found",
		},
		{
			name: "a bare path", config: "}", files: fixture.Files{"g/b.mdx": ""},
			text: "[a](b) [a](g/b) [a](c)", want: "g/b.mdx file-not-found unchecked",
		},
		{
			name: "what only the host can tell", config: "}",
			text: "[a](/g) [a](/docs/g/a) [a](/llms.txt) [a](/h) [a](/docs/h)",
			want: "file-not-found file-not-found unchecked unchecked unchecked",
		},
		{
			name: "what is not served", config: "}", files: fixture.Files{"g/main.go": "", "snippets/s.mdx": ""},
			text: "[a](./main.go) [a](/snippets/s)", want: "broken-on-site file-not-found",
		},
		{
			name: "a local API", config: `, "api": {"openapi": "api.yaml"}}`, files: fixture.Files{"api.yaml": spec},
			text: "[a](/api-reference/beds/get-a-bed) [a](/api-reference/beds/drop-a-bed) [a](/get-a-bed)",
			want: "file-not-found file-not-found unchecked",
		},
		{
			name: "a page whose name starts as an operation does", config: `, "tabs": [{"pages": ["get started"]}]}`,
			text: "[a](/api-reference/beds)", want: "file-not-found",
		},
		{
			name:   "a remote API",
			config: `, "tabs": [{"openapi": {"source": "https://a.example/api.json", "directory": "api"}}]}`,
			text:   "[a](/api/any) [a](/other)", want: "file-not-found unchecked",
		},
		{
			name: "an API's page", config: "}",
			text: "---\nopenapi: GET /beds\n---\n[a](#body-name)", want: "unchecked",
		},
		{
			name: "redirects that chain, leave or grow",
			config: `, "redirects": [{"source": "a", "destination": "/b/"}, {"source": "/b", "destination": "/g/a#x"},
				{"source": "/out", "destination": "https://a.example"},
				{"source": "/x/:a*", "destination": "/x/:a*/:a*/:a*/:a*/:a*/:a*/:a*/:a*"}]}`,
			text: "[a](/a) [a](/out) [a](/x/y)", want: "g/a.mdx file-not-found unchecked",
		},
		{
			name: "a reference in a circle", config: `, "redirects": {"$ref": "./r.json"}}`,
			files: fixture.Files{"r.json": `{"$ref": "./r.json"}`}, text: "[a](/b)", want: "file-not-found",
		},
		{
			name: "a missing reference", config: `, "redirects": {"$ref": "./r.json"}}`,
			text: "[a](/b)", want: "unchecked",
		},
		{
			name: "snippets share the count of headings", config: "}",
			files: fixture.Files{"_snippets/s.mdx": "## One\n[a](./b)", "g/b.mdx": ""},
			text:  "## One\n<Snippet file=\"s.mdx\" />\n\n[a](#one-2)", want: "g/b.mdx _snippets/s.mdx _snippets/s.mdx",
		},
		{
			name: "ids with traps", config: "}",
			text: "## Use -s flag\n## `a`'s\n<Accordion title=\"What's A/B & C.d?\" />\n" +
				"<ParamField body=\"baseURLPath\" />\n<ParamField body=\"baseURLPath\" />\n\n" +
				"[a](#uses-flag) [a](#a’s) [a](#whats-a-b-and-c-d) [a](#param-base-url-path-1)",
			want: "g/a.mdx g/a.mdx g/a.mdx g/a.mdx",
		},
		{
			name: "doubtful ids", config: "}",
			text: "##### Five\n<Step title=\"Dig\" />\n\n[a](#five) [a](#dig) [a](#gone)",
			want: "anchor-not-found unchecked unchecked",
		},
		{
			name: "a component with ids", config: "}", files: fixture.Files{"snippets/l.jsx": "<h2 id={x} />"},
			text: "import {L} from '/snippets/l.jsx'\n\n[a](#x)", want: "unchecked",
		},
	})
}

func TestOnlyMintlifysDocsJSONMarksASite(t *testing.T) {
	files := fixture.Files{"docs.json": `{"name": "S", "sidebar": []}`, "a.md": "[a](main.go)", "main.go": ""}
	fixture.Equal(t, "verdicts", verdictsIn(t, files, "a.md"), "main.go")
}

func TestAComponentIsCitedWhole(t *testing.T) {
	const accordion = "<Accordion title=\"Why\">\n  Because.\n\n" +
		"  <Accordion title=\"In\">\n  </Accordion>\n</Accordion>\n"
	files := fixture.Files{"docs.json": mintlifyStart + "}", "a.mdx": "[a](#why)\n\n" + accordion + "\nAfter.\n"}
	span := validate(t, files, parser.Mixed).Links[0].Target.Span
	fixture.Equal(t, "text", strings.TrimSpace(files["a.mdx"][span.Start:span.End]), strings.TrimSpace(accordion))
}

func TestMoveOnMintlifyKeepsEachStyle(t *testing.T) {
	const page = "import S from '/snippets/old/s.mdx'\nimport {C} from '/snippets/old/c.jsx'\n\n" +
		"<S />\n<Snippet file=\"old/s.mdx\" />\n\n[a](/latest/old/b) [a](/v2/old/b.md) [a](./old/b) [a](/v2/old)\n"
	files := fixture.Files{
		"docs.json": mintlifyStart + `, "redirects": [{"source": "/latest/:a*", "destination": "/v2/:a*"}]}`,
		"v2/a.mdx":  page, "v2/old/b.mdx": "", "v2/old/index.mdx": "",
		"snippets/old/s.mdx": "", "snippets/old/c.jsx": "",
	}
	for _, dir := range []string{"v2", "snippets"} {
		plan, err := planned(t, files, dir+"/old", dir+"/new")
		fixture.NoError(t, err)
		files = carriedOut(t, files, plan)
	}
	fixture.Equal(t, "page", files["v2/a.mdx"], strings.ReplaceAll(page, "old", "new"))
}

func FuzzMintlify(f *testing.F) {
	f.Add(mintlifyStart+`, "redirects": [{"source": "/:a/*", "destination": "/*/:a"}, {}], "openapi": "docs.json"}`,
		"<Steps titleSize=\"h2\">\n<Step title=\"a\">\n</Tab>\n"+
			"<h2>\n\nb \"c\" -- d\n\n</h2>\n<Snippet file=\"../a.mdx\" />")
	f.Add(mintlifyStart+`, "$ref": "docs.json", "pages": ["docs.json GET /a"], "paths": {"/a": {"get": null}}}`, "")
	f.Fuzz(func(t *testing.T, config, text string) {
		survives(t, fixture.Files{
			"docs.json": config, ".mintignore": text, "a.mdx": text,
			"b.mdx": "[a](/a#b) [a](/api-reference/c) ![a](./e.png)",
		})
	})
}

func TestAMintignoreHasTheLimitOfAConfig(t *testing.T) {
	files := fixture.Files{"docs.json": mintlifyStart + "}", "a.mdx": "", ".mintignore": strings.Repeat("x\n", 3<<20)}
	report := validate(t, files, parser.Mixed)
	got := fixture.Map(report.Findings, func(f validator.Finding) string { return f.Path + " " + string(f.Code) })
	fixture.Equal(t, "findings", got, []string{".mintignore site-config"})
}
