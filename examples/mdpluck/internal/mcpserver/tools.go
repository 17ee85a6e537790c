package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/compile"
	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/extractor/tokens"
	"github.com/mdpluck/mdpluck/validator"
)

func (s *server) extract(ctx context.Context, snapshot *validator.Snapshot, args extractArguments) (string, error) {
	if args.MaxTokens < 0 {
		return "", fmt.Errorf("max_tokens is negative: %d", args.MaxTokens)
	}
	if args.Depth < 0 {
		return "", fmt.Errorf("depth is negative: %d", args.Depth)
	}
	source, err := s.parse(ctx, snapshot, args.Source)
	if err != nil {
		return "", err
	}
	ex, err := extractor.FromSnapshot(snapshot, extractor.WithStrategies(s.workspace.Strategy()))
	if err != nil {
		return "", err
	}
	result, err := ex.Extract(ctx, extractor.Request{
		Path:      source.Path,
		Fragment:  source.Fragment,
		Depth:     args.Depth,
		FullFiles: args.FullFiles,
	})
	if err != nil {
		return "", err
	}
	request := render.Request{
		Format:      render.Markdown,
		OutputDir:   ".",
		MaxTokens:   cmp.Or(args.MaxTokens, maxAnswerTokens),
		CountTokens: tokens.Count,
	}
	if strings.TrimSpace(args.Query) != "" {
		request.Ranker = locate.Question{Query: args.Query, Also: args.Also}
	} else if args.Also != "" {
		return "", errors.New("also goes with query")
	}
	pack, err := render.Render(ctx, result, request)
	if err != nil {
		return "", err
	}
	if pack.Text == "" {
		return truncate("Nothing was extracted: "+wording.WhyEmpty(result, skipReason), "Validate the source."), nil
	}
	return pack.Text, nil
}

func (s *server) show(ctx context.Context, snapshot *validator.Snapshot, args showArguments) (string, error) {
	target, err := s.parse(ctx, snapshot, args.Target)
	if err != nil {
		return "", err
	}
	found, err := snapshot.Find(ctx, target.Path, target.Fragment)
	if err != nil {
		return "", err
	}
	if args.Offset < 0 || args.Offset > len(found.Text) {
		return "", fmt.Errorf("offset %d is outside the text, which has %d bytes", args.Offset, len(found.Text))
	}
	skipped := firstBytes(found.Text, args.Offset)
	text := found.Text[len(skipped):]
	kept := head(text)
	first := found.StartLine + strings.Count(skipped, "\n")
	advice := fmt.Sprintf("Show %s:%d-%d for the rest, or ask for the outline.",
		found.Path, first+strings.Count(kept, "\n"), found.EndLine)
	if !strings.HasSuffix(kept, "\n") { // Showing that line again would end at the same place.
		advice = fmt.Sprintf("The line goes on: show the same target with offset %d.", len(skipped)+len(kept))
	}
	title := fmt.Sprintf("# %s lines %d-%d\n", found.Path, first, found.EndLine)
	return findingLines(found.Findings) + title + withAdvice(kept, text, advice), nil
}

func (s *server) outline(ctx context.Context, snapshot *validator.Snapshot, args pathArguments) (string, error) {
	file, err := s.parse(ctx, snapshot, args.Path)
	if err != nil {
		return "", err
	}
	outline, err := snapshot.Outline(ctx, file.Path)
	if err != nil {
		return "", err
	}
	var list strings.Builder // It is no table, since padding would cost tokens.
	for _, h := range outline.Headings {
		fmt.Fprintf(&list, "%s%s #%s (lines %d-%d, %d characters)\n",
			strings.Repeat("  ", h.Level-1), h.Text, h.Anchor, h.StartLine, h.EndLine, h.Length)
	}
	text := cmp.Or(list.String(), "It has no headings or declarations.")
	return truncate(text, "Use locate on this file to find a later part."), nil
}

func (s *server) locate(ctx context.Context, snapshot *validator.Snapshot, args locateArguments) (string, error) {
	files, findings, err := locate.ReadFilesFrom(ctx, snapshot, locate.Selection{Paths: s.allFromRoot(args.Paths)})
	if err != nil {
		return "", err
	}
	request := locate.Request{Files: files, Query: args.Query, Also: args.Also, Snapshot: snapshot}
	result, err := s.memory.locator(files).Locate(ctx, request)
	if err != nil {
		return "", err
	}
	text := wording.Passages(result) +
		"\n[These are the best passages only. For more of a section, show its path#anchor.]"
	if len(result.Spans) == 0 {
		text = fmt.Sprintf("Nothing in %s shares a word with the question. Give other words in also.\n%s",
			wording.Count(len(files), "file"), findingLines(findings))
	}
	return truncate(text, "Give fewer paths."), nil
}

func (s *server) compile(ctx context.Context, snapshot *validator.Snapshot, args compileArguments) (string, error) {
	compiler, err := compile.FromSnapshot(snapshot)
	if err != nil {
		return "", err
	}
	result, err := compiler.Compile(ctx, compile.Request{Query: args.Query, Paths: s.allFromRoot(args.Paths)})
	if err != nil {
		return "", err
	}
	text := "No passage matches.\n"
	if len(result.Passages) > 0 {
		text = result.Markdown()
	}
	return truncate(text+findingLines(result.Findings), "Narrow the query or the paths, or show the file."), nil
}

func (s *server) refs(ctx context.Context, snapshot *validator.Snapshot, args refsArguments) (string, error) {
	target, err := s.parse(ctx, snapshot, args.Target)
	if err != nil {
		return "", err
	}
	found, err := snapshot.Backlinks(ctx, target.Path, target.Fragment)
	if err != nil {
		return "", err
	}
	text := cmp.Or(wording.Links(found.Links, path.Clean), "Nothing links to it.")
	return truncate(text, "Ask about one of its sections."), nil
}

func (s *server) validate(ctx context.Context, snapshot *validator.Snapshot, args validateArguments) (string, error) {
	report, err := snapshot.Validate(ctx, validator.Request{Paths: s.allFromRoot(args.Paths)})
	if err != nil {
		return "", err
	}
	summary := fmt.Sprintf("%s: %s\n", wording.Checked(report), wording.Count(len(report.Findings), "finding"))
	return truncate(summary+findingLines(report.Findings), "Give fewer paths."), nil
}
