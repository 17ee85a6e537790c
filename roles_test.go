package mdpluck_test

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// The jobs that see a link of each role, as docs/architecture.md has them.
const (
	followable = "validate extract refs mv"
	malformed  = "validate-warns extract-warns refs mv"
	undefined  = "validate-warns extract-warns"
	unused     = "refs mv"
	noLink     = ""
)

// ownPrefix is the address of the folder docs, once inShed has named the repository.
const ownPrefix = "https://github.com/acme/shed/blob/main/docs/"

func inShed(string) []validator.Repository { return []validator.Repository{{Name: "acme/shed"}} }

// linkForm is a way to write a link to old/NAME.md.
type linkForm struct {
	text string
	// definition stands at the top level of the link's file, and shared in a file that the page includes.
	definition, shared string
	seenBy             string
}

var (
	commonForms = []linkForm{
		{text: "[a](old/NAME.md#h)", seenBy: followable},
		{text: "[a](<old/NAME.md> 'title')", seenBy: followable},
		{text: "[a][NAME]", definition: "[NAME]: old/NAME.md#h", seenBy: followable},
		{text: "[^NAME]", definition: "[^NAME]: [a](old/NAME.md)", seenBy: followable},
		{text: "word", definition: "[NAME]: old/NAME.md", seenBy: unused},
		{text: "[some words][NAME]", definition: "[other]: https://example.com", seenBy: undefined},
		{text: "word", definition: "<!-- sync: old/NAME.md#H -->", seenBy: followable},
		{text: "[a](" + ownPrefix + "old/NAME.md#h)", seenBy: followable},
		{text: "<" + ownPrefix + "old/NAME.md>", seenBy: followable},
		{text: "At " + ownPrefix + "old/NAME.md#h.", seenBy: followable},
		{text: "[a][NAME]", definition: "[NAME]: " + ownPrefix + "old/NAME.md", seenBy: followable},
		{text: "word", definition: "[NAME]: " + ownPrefix + "old/NAME.md", seenBy: unused},
		{text: "[a](https://github.com/acme/shed/blob/v1.0/docs/old/NAME.md)", seenBy: noLink},
		{text: "`" + ownPrefix + "old/NAME.md`", seenBy: noLink},
		{text: "`[a](old/NAME.md)`", seenBy: noLink},
		{text: "word <!-- [a](old/NAME.md) -->", seenBy: noLink},
	}
	formsOf = map[parser.Flavor][]linkForm{
		parser.GitHub: {
			{text: `word <a href="old/NAME.md#h">a</a>`, seenBy: followable},
			{text: "[a](old/NAME x.md)", seenBy: malformed},
			{text: "[[old/NAME]]", seenBy: noLink},
		},
		parser.Obsidian: {
			{text: "[[old/NAME#H]]", seenBy: followable},
			{text: "![[old/NAME]]", seenBy: followable},
			{text: "word %% [[old/NAME]] %%", seenBy: noLink},
		},
		parser.Mixed: {
			{text: "[Source: old/NAME.md#H, and more]", seenBy: followable},
			{text: "#[[file:docs/old/NAME.md]]", seenBy: followable},
			{text: "[a](mdc:docs/old/NAME.md#h)", seenBy: followable},
			{text: "see:old/NAME.md", seenBy: followable},
		},
		parser.MkDocs: {
			{text: "[a][NAME]", shared: "[NAME]: old/NAME.md#h", seenBy: followable},
			{text: "[a][NAME]", shared: "[NAME]: " + ownPrefix + "old/NAME.md#h", seenBy: followable},
			{text: "[a](https://shed.example/old/NAME/#h)", seenBy: followable},
		},
	}
	containers = []string{"%s", "- %s", "> %s", "## Title %s", "| a |\n|---|\n| %s |"}
)

// drawLinks returns a tree in which each link has a target of its own, and who should see each.
func drawLinks(t *rapid.T, flavor parser.Flavor) (files fixture.Files, seenBy map[string]string) {
	files = fixture.Files{"docs/index.md": ""}
	sources := []string{"docs/index.md"}
	if flavor == parser.MkDocs {
		files["mkdocs.yml"] = "site_url: https://shed.example\nmarkdown_extensions: [pymdownx.snippets, footnotes]"
		files["docs/index.md"] = "--8<-- \"part.md\"\n\n--8<-- \"labels.md\"\n\n"
		files["part.md"], files["labels.md"] = "", ""
		sources = append(sources, "part.md")
	}
	seenBy = map[string]string{}
	forms := rapid.SampledFrom(slices.Concat(commonForms, formsOf[flavor]))
	for i, form := range rapid.SliceOfN(forms, 1, 8).Draw(t, "forms") {
		name := fmt.Sprint("note", i)
		source := rapid.SampledFrom(sources).Draw(t, "source")
		if form.seenBy == undefined {
			source = "docs/index.md" // An extraction warns only about the text of its source.
		}
		if strings.Contains(form.definition, "sync:") {
			source = "docs/index.md" // In a part, the path would start at that file and not at the page.
		}
		text := fmt.Sprintf(rapid.SampledFrom(containers).Draw(t, "container"), form.text)
		files[source] += strings.ReplaceAll(text+"\n\nEnd.\n\n"+form.definition+"\n\n", "NAME", name)
		if form.shared != "" {
			files["labels.md"] += strings.ReplaceAll(form.shared, "NAME", name) + "\n"
		}
		if form.seenBy == malformed {
			files["docs/old/"+name+" x.md"] = "# H\n"
		} else {
			files["docs/old/"+name+".md"] = "# H\n"
		}
		seenBy[name] = form.seenBy
	}
	return files, seenBy
}

// findSeeLinks is a caller's finder, for see:PATH.
func findSeeLinks(_ context.Context, _ string, doc parser.ParsedDocument) (links []validator.FoundLink, _ error) {
	for _, at := range regexp.MustCompile(`see:(\S+)`).FindAllStringSubmatchIndex(doc.Content(), -1) {
		links = append(links, validator.FoundLink{
			Span:    parser.Span{Start: at[0], End: at[1]},
			Path:    doc.Content()[at[2]:at[3]],
			Respell: func(path, _ string) (string, bool) { return "see:" + path, true },
		})
	}
	return links, nil
}

// sightings has, for each target, the jobs that saw a link to it.
type sightings map[string]string

var targetName = regexp.MustCompile(`note\d`)

// add notes that a job saw the links to the targets that some texts name.
func (s sightings) add(job string, texts ...string) {
	for _, name := range targetName.FindAllString(strings.Join(texts, " "), -1) {
		if !strings.HasSuffix(s[name], job) {
			s[name] = strings.TrimSpace(s[name] + " " + job)
		}
	}
}

func messageOf(f validator.Finding) string { return f.Message }

func TestEveryJobSeesTheSameLinks(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		ctx := context.Background()
		flavor := rapid.SampledFrom(slices.Sorted(maps.Keys(formsOf))).Draw(t, "flavor")
		files, want := drawLinks(t, flavor)
		v, err := validator.New(files.FS(), validator.WithFlavor(flavor), validator.WithCitePaths(true),
			validator.WithLinkFinder(findSeeLinks), validator.WithOwnURLs(true), validator.WithRepositories(inShed))
		fixture.NoError(t, err)
		snapshot := v.Snapshot()
		seen := sightings{}
		for name := range want {
			seen[name] = noLink
		}

		report, err := snapshot.Validate(ctx, validator.Request{})
		fixture.NoError(t, err)
		seen.add("validate", fixture.Map(report.Links, func(l validator.Link) string { return l.Target.Path })...)
		seen.add("validate-warns", fixture.Map(report.Findings, messageOf)...)
		skimmed, err := v.Validate(ctx, validator.Request{FindingsOnly: true})
		fixture.NoError(t, err)
		fixture.Equal(t, "summary of a check for findings only", skimmed.Summary, report.Summary)
		fixture.Equal(t, "its findings", skimmed.Findings, report.Findings)

		ex, err := extractor.FromSnapshot(snapshot)
		fixture.NoError(t, err)
		result, err := ex.Extract(ctx, extractor.Request{Path: "docs/index.md", FullFiles: true, Depth: 2})
		fixture.NoError(t, err)
		for _, entry := range result.ContentIndex {
			seen.add("extract", fixture.Map(entry.Sources, func(s extractor.Source) string { return s.Path })...)
		}
		seen.add("extract-warns", fixture.Map(result.Findings, messageOf)...)

		orphans, err := snapshot.Orphans(ctx, "docs/old")
		fixture.NoError(t, err)
		for name := range files {
			backlinks, err := snapshot.Backlinks(ctx, name, "")
			fixture.NoError(t, err)
			if len(backlinks.Links) > 0 {
				seen.add("refs", name)
			}
			isOrphan := len(backlinks.Links) == 0 && targetName.MatchString(name)
			fixture.Equal(t, name+" is an orphan", slices.Contains(orphans.Paths, name), isOrphan)
		}

		plan, err := snapshot.PlanMove(ctx, []string{"docs/old"}, "docs/new")
		fixture.NoError(t, err)
		for _, fix := range plan.Fixes {
			seen.add("mv", fixture.Map(fix.Edits, func(e validator.Edit) string { return e.Text })...)
		}
		fixture.Equal(t, fmt.Sprintf("jobs that see each link of %q", files), seen, want)
	})
}
