package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/compile"
	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/extractor/tokens"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// The arguments of the server's tools. Their schemas are made from the tags.
type (
	extractArguments struct {
		Source    string `json:"source" jsonschema:"a Markdown file, or one section of it such as plan.md#task-3"`
		Query     string `json:"query,omitempty" jsonschema:"a question, by which to choose if not all fits"`
		MaxTokens int    `json:"max_tokens,omitempty" jsonschema:"the budget; 8000 by default"`
		Depth     int    `json:"depth,omitempty" jsonschema:"how many links away to go; 1 by default"`
		FullFiles bool   `json:"full_files,omitempty" jsonschema:"also take files that are linked without an anchor"`
	}
	targetArguments struct {
		Target string `json:"target" jsonschema:"a file, or a part of one such as a.md#keys, server.go#Server.Start or a.md:10-20"`
	}
	pathArguments struct {
		Path string `json:"path" jsonschema:"a Markdown or source file"`
	}
	pathsArguments struct {
		Paths []string `json:"paths,omitempty" jsonschema:"files, folders or globs; by default all"`
	}
	locateArguments struct {
		Query string `json:"query" jsonschema:"a question, or the words that its answer would have"`
		pathsArguments
	}
	compileArguments struct {
		Query string `json:"query" jsonschema:"tags with AND, OR, NOT and parentheses, such as: work AND NOT private"`
		pathsArguments
	}
)

// fromRoot also takes an absolute path, as agents often give.
func (t *tools) fromRoot(names ...string) (paths []string) {
	for _, name := range names {
		if filepath.IsAbs(name) {
			name = t.w.FromRoot(name)
		}
		paths = append(paths, name)
	}
	return paths
}

// split reads a reference. For a missing file it fails with what was probably meant.
func (t *tools) split(ctx context.Context, s *validator.Snapshot, reference string) (file, fragment string, err error) {
	stat := func(name string) (fs.FileInfo, error) { return fs.Stat(t.w.FS(), path.Clean(t.fromRoot(name)[0])) }
	r := extractor.ParseReference(reference, func(name string) bool { return isFile(stat(name)) })
	file, fragment = r.Path, r.Fragment
	if _, err := stat(file); !errors.Is(err, fs.ErrNotExist) {
		return t.fromRoot(file)[0], fragment, nil
	}
	const asker = "question.md" // A link from the root has the suggestion.
	if s, err = s.WithBuffer(asker, []byte{}); err == nil {
		if link, _ := s.Resolve(ctx, asker, parser.Link{Path: t.fromRoot(file)[0]}); link.Suggestion != "" {
			name, _ := url.PathUnescape(link.Suggestion)
			return "", "", fmt.Errorf("%s: %w: did you mean %s", file, fs.ErrNotExist, name)
		}
	}
	return "", "", fmt.Errorf("%s: %w", file, fs.ErrNotExist)
}

// withoutFlags rewords the reasons for skipping a link, which name the CLI's flags.
var withoutFlags = strings.NewReplacer("--full-files flag", "full_files", " (--no-ignore allows it)", "")

func (t *tools) extract(ctx context.Context, s *validator.Snapshot, in extractArguments) (string, error) {
	if in.MaxTokens < 0 {
		return "", fmt.Errorf("max_tokens is negative: %d", in.MaxTokens)
	}
	file, fragment, err := t.split(ctx, s, in.Source)
	if err != nil {
		return "", err
	}
	ex, err := extractor.FromSnapshot(s, extractor.WithStrategies(t.w.Strategy()))
	if err != nil {
		return "", err
	}
	result, err := ex.Extract(ctx, extractor.Request{Path: file, Fragment: fragment, Depth: in.Depth, FullFiles: in.FullFiles})
	if err != nil {
		return "", err
	}
	request := render.Request{Format: render.Markdown, OutputDir: ".", MaxTokens: cmp.Or(in.MaxTokens, answerTokens), CountTokens: tokens.Count}
	if strings.TrimSpace(in.Query) != "" {
		request.Ranker = locate.Ranker(in.Query)
	}
	out, err := render.Render(ctx, result, request)
	if err != nil {
		return "", err
	}
	if out.Text == "" {
		return "Nothing was extracted: " + withoutFlags.Replace(whyNothing(result)), nil
	}
	return out.Text, nil
}

func (t *tools) show(ctx context.Context, s *validator.Snapshot, in targetArguments) (string, error) {
	file, fragment, err := t.split(ctx, s, in.Target)
	if err != nil {
		return "", err
	}
	found, err := s.Find(ctx, file, fragment)
	if err != nil {
		return "", err
	}
	text := bounded(found.Text, func(lines int) string {
		return fmt.Sprintf("Show %s:%d-%d for the rest, or ask for the outline.", found.Path, min(found.StartLine+max(1, lines), found.EndLine), found.EndLine)
	})
	return fmt.Sprintf("%s# %s lines %d-%d\n%s", findingLines(found.Findings), found.Path, found.StartLine, found.EndLine, text), nil
}

func (t *tools) outline(ctx context.Context, s *validator.Snapshot, in pathArguments) (string, error) {
	file, _, err := t.split(ctx, s, in.Path)
	if err != nil {
		return "", err
	}
	outline, err := s.Outline(ctx, file)
	if err != nil {
		return "", err
	}
	var out strings.Builder // A table's padding would cost tokens.
	for _, h := range outline.Headings {
		fmt.Fprintf(&out, "%s%s #%s (lines %d-%d, %d characters)\n", strings.Repeat("  ", h.Level-1), h.Text, h.Anchor, h.StartLine, h.EndLine, h.Length)
	}
	return bounded(cmp.Or(out.String(), "It has no headings or declarations."), advise("Use locate on this file to find a later part.")), nil
}

func (t *tools) locate(ctx context.Context, s *validator.Snapshot, in locateArguments) (string, error) {
	files, findings, err := locate.ReadFilesFrom(ctx, s, locate.Selection{Paths: t.fromRoot(in.Paths...)})
	if err != nil {
		return "", err
	}
	result, err := locate.Offline().Locate(ctx, locate.Request{Files: files, Query: in.Query, Snapshot: s})
	if err != nil {
		return "", err
	}
	text := passageText(result) + "\n[These are the best passages only. For more of a section, show its path#anchor.]"
	if len(result.Spans) == 0 {
		text = fmt.Sprintf("Nothing in %s shares a word with the question. Try other words.\n%s", count(len(files), "file"), findingLines(findings))
	}
	return bounded(text, advise("Give fewer paths.")), nil
}

func (t *tools) compile(ctx context.Context, s *validator.Snapshot, in compileArguments) (string, error) {
	compiler, err := compile.FromSnapshot(s)
	if err != nil {
		return "", err
	}
	result, err := compiler.Compile(ctx, compile.Request{Query: in.Query, Paths: t.fromRoot(in.Paths...)})
	if err != nil {
		return "", err
	}
	text := "No passage matches.\n"
	if len(result.Passages) > 0 {
		text = result.Markdown()
	}
	return bounded(text+findingLines(result.Findings), advise("Give a narrower query, or fewer paths.")), nil
}

func (t *tools) refs(ctx context.Context, s *validator.Snapshot, in targetArguments) (string, error) {
	file, fragment, err := t.split(ctx, s, in.Target)
	if err != nil {
		return "", err
	}
	found, err := s.Backlinks(ctx, file, fragment)
	if err != nil {
		return "", err
	}
	return bounded(cmp.Or(linkLines(found.Links, path.Clean), "Nothing links to it."), advise("Ask about one of its sections.")), nil
}

func (t *tools) validate(ctx context.Context, s *validator.Snapshot, in pathsArguments) (string, error) {
	report, err := s.Validate(ctx, validator.Request{Paths: t.fromRoot(in.Paths...)})
	if err != nil {
		return "", err
	}
	summary := fmt.Sprintf("%s in %s: %s\n", count(report.Summary.Total, "link"), count(report.Summary.Checked, "file"), count(len(report.Findings), "finding"))
	return bounded(summary+findingLines(report.Findings), advise("Give fewer paths.")), nil
}

func findingLines(findings []validator.Finding) string {
	var out strings.Builder
	for _, f := range findings {
		if f.Suggestion != "" {
			f.Message += " (did you mean " + f.Suggestion + ")"
		}
		fmt.Fprintln(&out, f)
	}
	return out.String()
}
