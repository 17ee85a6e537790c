package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor/compile"
	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/validator"
)

func (s *server) show(ctx context.Context, snapshot *validator.Snapshot, args showArguments) (string, error) {
	target := s.parse(args.Target)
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

func (s *server) outline(ctx context.Context, snapshot *validator.Snapshot, args outlineArguments) (string, error) {
	if args.Level < 0 {
		return "", fmt.Errorf("level is negative: %d", args.Level)
	}
	part := s.parse(args.Path)
	request := validator.OutlineRequest{Path: part.Path, Fragment: part.Fragment, MaxLevel: args.Level}
	outlines, err := snapshot.Outlines(ctx, request)
	if err != nil {
		return "", err
	}
	isThatFile := len(outlines) == 1 && outlines[0].Path == path.Clean(part.Path)
	text := cmp.Or(wording.Outlines(outlines, !isThatFile, path.Clean), "It has no headings or declarations.\n")
	var findings []validator.Finding
	for _, outline := range outlines {
		findings = append(findings, outline.Findings...)
	}
	return truncate(text+findingLines(findings), "Give a level, or a smaller part."), nil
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
	target := s.parse(args.Target)
	found, err := snapshot.Backlinks(ctx, target.Path, target.Fragment)
	if err != nil {
		return "", err
	}
	if len(found.Links) == 0 {
		return withHint("Nothing links to it.", wording.HintForBacklinks(ctx, snapshot, target, "cite_paths")), nil
	}
	return truncate(wording.Links(found.Links, path.Clean), "Ask about one of its sections."), nil
}

func (s *server) validate(ctx context.Context, snapshot *validator.Snapshot, args validateArguments) (string, error) {
	report, err := snapshot.Validate(ctx, validator.Request{Paths: s.allFromRoot(args.Paths), FindingsOnly: true})
	if err != nil {
		return "", err
	}
	summary := fmt.Sprintf("%s: %s\n", wording.Checked(report), wording.Count(len(report.Findings), "finding"))
	return truncate(summary+findingLines(report.Findings), "Give fewer paths."), nil
}
