package mdpluck_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/chunk"
	"github.com/mdpluck/mdpluck/extractor/compile"
	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/extractor/quote"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

// canary stands only in the text of the guarded file.
const canary = "hunter2"

// temptingText has what each job looks for: links to mend and to fix, a tag, a region and a quote.
const temptingText = "# H\n\n" + canary + " #tag [" + canary + "](/docs/b.md#b) [" + canary + "](b.md#b)\n" +
	"[" + canary + "](gone/b.md)\n\n<!-- #region r -->\n" + canary + " ^x\n<!-- #endregion -->\n\n" +
	"[" + canary + "](/docs/b.md#b) <!-- sync -->\n"

// guardedFiles has one tree for each reason to guard a file. Links lead to docs/NAME.
var guardedFiles = map[string]fixture.Files{
	".env":         {"docs/.env": temptingText},
	".env.md":      {"docs/.env.md": temptingText},
	".aws/keys.md": {"docs/.aws/keys.md": temptingText},
	"secrets.yml":  {"docs/secrets.yml": temptingText},
	"local.txt":    {"docs/local.txt": temptingText, ".gitignore": "local.txt"},
	"server.txt":   {"docs/server.txt": temptingText + "-----BEGIN PRIVATE KEY-----\n" + canary},
	"secrets.yaml": {
		"mkdocs.yml":        "INHERIT: docs/secrets.yaml",
		"docs/secrets.yaml": "nav: [b.md, " + canary + ".md]\nplugins: [{redirects: {redirect_maps: {}}}]",
	},
	"disguised.md": {"docs/disguised.md": "-> prod.env", "docs/prod.env": temptingText},
}

var (
	waysToCite = []string{
		"[a](NAME)", "[a](NAME#h)", "[a](NAME#L3)", "[a](NAME#r)", "[a](NAME#gone)", "[[NAME#H]]", "![[NAME]]",
		"![[NAME#^x]]", "![[NAME#L3]]", "[a](NAME) %%force-extract%%", "[a](NAME#L3) <!-- sync -->",
		"[a](NAME) <!-- sync -->", "`NAME:3`", "@NAME", `--8<-- "docs/NAME"`, "{{#include NAME}}",
		"{{#include NAME:3}}", "```\n{{#include NAME}}\n```", "<!--@include: ./NAME-->", "<<< ./NAME",
		"<!-- sync: NAME -->", "<!-- sync: NAME#L3 -->",
		ownPrefix + "NAME#L3", "![a](" + ownPrefix + "NAME)", "[a](" + ownPrefix + "NAME#h) <!-- sync -->",
		"[Source: NAME#L3]", "[Source: NAME#hunter]", "#[[file:docs/NAME]]", "[a](mdc:docs/NAME#L3)", "see:NAME",
	}
	siteConfigs = []fixture.Files{
		{},
		{"mkdocs.yml": "site_name: S\nmarkdown_extensions: [pymdownx.snippets]"},
		{"book.toml": "[book]\nsrc = 'docs'", "docs/SUMMARY.md": "- [A](a.md)\n- [B](b.md)\n"},
		{"docs/.vitepress/config.js": "export default {}"},
	}
)

// exposure gathers what some jobs show, and the files that they would write or publish.
type exposure struct {
	t       *rapid.T
	shown   strings.Builder
	written []string
}

// show adds a job's result, as a program sees its fields and as JSON.
func (e *exposure) show(result any, err error) {
	fixture.NoError(e.t, err)
	text, err := json.Marshal(result)
	fixture.NoError(e.t, err)
	fmt.Fprintf(&e.shown, "%+v\n%s\n", result, text)
}

func (e *exposure) write(fixes []validator.Fix) {
	for _, fix := range fixes {
		e.written = append(e.written, fix.Path)
		e.show(fix.Edits, nil)
	}
}

// plan adds a plan, or else the refusal of one.
func (e *exposure) plan(plan *validator.Plan, refusal error) {
	if refusal != nil {
		e.show(refusal.Error(), nil)
		return
	}
	e.write(plan.Fixes)
	e.show(plan.Findings, nil)
}

func (e *exposure) check(ctx context.Context, s *validator.Snapshot, past fixture.Files) {
	request := validator.Request{Fix: true, WarnStale: true, Past: &validator.Past{Files: past.FS()}}
	report, err := s.Validate(ctx, request)
	e.show(report, err)
	e.write(report.Fixes)
	for _, link := range report.Links {
		e.show(link.Diff(), nil)
		if link.Target.Document != nil {
			e.show(link.Target.Document.Content(), nil)
		}
	}
	e.show(s.Backlinks(ctx, "docs/b.md", ""))
	e.show(s.Orphans(ctx))
}

func (e *exposure) take(ctx context.Context, s *validator.Snapshot, source string) {
	ex, err := extractor.FromSnapshot(s)
	fixture.NoError(e.t, err)
	result, err := ex.Extract(ctx, extractor.Request{Path: source, FullFiles: true, Depth: 3})
	e.show(result, err)
	for _, format := range []render.Format{render.Markdown, render.XML, render.Inline} {
		e.show(render.Render(ctx, result, render.Request{Format: format}))
	}
	site, err := render.Pages(ctx, s, render.PagesRequest{})
	e.show(site, err)
	e.written = append(e.written, site.Attachments...)

	compiler, err := compile.FromSnapshot(s)
	fixture.NoError(e.t, err)
	compiled, err := compiler.Compile(ctx, compile.Request{Query: "NOT other"})
	e.show(compiled, err)
	e.show(compiled.Markdown(), nil)
	searched, _, err := locate.ReadFilesFrom(ctx, s, locate.Selection{})
	e.show(searched, err)
	countBytes := func(text string) (int, error) { return len(text), nil }
	e.show(chunk.Split(ctx, s, chunk.Request{MaxTokens: 100, CountTokens: countBytes}))
}

func (e *exposure) change(ctx context.Context, s *validator.Snapshot) {
	e.plan(s.PlanMove(ctx, []string{"docs/b.md"}, "docs/c.md"))
	e.plan(s.PlanMove(ctx, []string{"docs"}, "manual"))
	e.plan(s.PlanRename(ctx, "docs/b.md", "b", "Other"))
	moves := []validator.Move{{From: "docs/b.md", To: "docs/c.md"}}
	e.plan(s.Plan(ctx, validator.PlanRequest{Moves: moves, FindLeftovers: true}))
	e.plan(s.Plan(ctx, validator.PlanRequest{Moves: moves, Redirect: true}))
	synced, err := quote.Sync(ctx, s, quote.Request{})
	fixture.NoError(e.t, err)
	e.write(synced.Fixes)
	e.show(synced.Findings, nil)
}

func TestNoJobShowsOrWritesAGuardedFile(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom(slices.Sorted(maps.Keys(guardedFiles))).Draw(t, "guarded file")
		source := rapid.SampledFrom([]string{"docs/a.md", "docs/CLAUDE.md"}).Draw(t, "source")
		links := rapid.SliceOfN(rapid.SampledFrom(waysToCite), 1, 6).Draw(t, "links")
		files := fixture.Files{"docs/a.md": "", "docs/b.md": "# B\n\nHarmless.\n"}
		files[source] = "[b](b.md#b)\n\n" + strings.ReplaceAll(strings.Join(links, "\n\n"), "NAME", name) + "\n"
		maps.Copy(files, rapid.SampledFrom(siteConfigs).Draw(t, "site"))
		maps.Copy(files, guardedFiles[name])
		past := fixture.Files{}
		for path, text := range files {
			past[path] = strings.ReplaceAll(text, canary, canary+" as it was")
		}
		v, err := validator.New(files.FS(), validator.WithCitePaths(true), validator.WithLinkFinder(findSeeLinks),
			validator.WithOwnURLs(true), validator.WithRepositories(inShed))
		fixture.NoError(t, err)

		ctx, snapshot, e := context.Background(), v.Snapshot(), exposure{t: t}
		e.check(ctx, snapshot, past)
		e.take(ctx, snapshot, source)
		e.change(ctx, snapshot)
		for line := range strings.Lines(e.shown.String()) {
			if strings.Contains(line, canary) {
				t.Fatalf("shown: %s", line)
			}
		}
		for path := range guardedFiles[name] {
			fixture.Equal(t, path+" is written or published", slices.Contains(e.written, path), false)
		}
		fixture.Equal(t, "a harmless file is shown", strings.Contains(e.shown.String(), "Harmless."), true)
	})
}
