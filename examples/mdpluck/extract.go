package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/extractor/tokens"
)

// maxStdin is one byte more than the library takes, which then names the limit.
const maxStdin = 32<<20 + 1

type extractFlags struct {
	extract   extractor.Request
	render    render.Request
	output    string
	stdinPath string
	query     string
	strict    bool
}

func (a *app) extractCommand() *cobra.Command {
	f := extractFlags{extract: extractor.Request{Depth: 1}, render: render.Request{CountTokens: tokens.Count}}
	command := &cobra.Command{
		Use:   "extract SOURCE[#ANCHOR]...",
		Short: "Take the sections, blocks and lines that a document cites, each once",
		Long: `Take the sections, blocks and lines that SOURCE cites, and store each once.
A source may be one section of a file, and the first may be - for stdin. Several
make one pack. Broken links are listed on stderr.`,
		Example: "  mdpluck extract plan.md\n  mdpluck extract plan.md --format markdown --depth 2 --max-tokens 8000 -o pack.md\n  mdpluck extract plan.md#task-3 --format xml --max-tokens 2000 --query 'how are keys rotated?'",
		Args:    arguments(cobra.MinimumNArgs(1)),
		RunE:    func(command *cobra.Command, args []string) error { return a.extract(command.Context(), args, f) },
	}
	choiceVar(command, &f.render.Format, "format", "output", render.JSON, render.Markdown, render.XML, render.Inline)
	choiceVar(command, &f.extract.Dedupe, "dedupe", "what is stored as one", extractor.DedupeNested, extractor.DedupeExact)
	flags := command.Flags()
	flags.BoolVar(&f.extract.FullFiles, "full-files", false, "also take files that are cited without an anchor")
	flags.Var(positive{&f.extract.Depth}, "depth", "also follow links inside extracted text, up to N links away")
	flags.BoolVar(&f.extract.NoIgnore, "no-ignore", false, "allow likely secrets: .git, .env* and git-ignored files")
	flags.Var(positive{&f.render.MaxTokens}, "max-tokens", "keep the excerpts that fit in N o200k tokens")
	flags.StringVar(&f.query, "query", "", "with --max-tokens: spend them on what matters to this `question`")
	flags.BoolVar(&f.render.IncludeSource, "include-source", false, "put the source first (markdown, xml)")
	flags.BoolVar(&f.render.StripComments, "strip-comments", false, "remove %% and HTML comments (not json)")
	flags.BoolVar(&f.render.Portable, "portable", false, "write plain GitHub Markdown, with no wikilinks (inline)")
	flags.BoolVar(&f.render.ShiftHeadings, "shift-headings", false, "put embedded headings below the one that holds the embed (inline)")
	flags.StringVarP(&f.output, "output", "o", "", "write to this `file`, and rebase links to its folder")
	flags.StringVar(&f.stdinPath, "stdin-path", "", "the `path` that a source on stdin would have (default stdin.md)")
	flags.BoolVar(&f.strict, "strict", false, "exit 1 if any link is broken")
	return command
}

func (a *app) extract(ctx context.Context, sources []string, f extractFlags) (err error) {
	if f.query != "" {
		if strings.TrimSpace(f.query) == "" {
			return errors.New("--query is blank")
		}
		f.render.Ranker = locate.Ranker(f.query)
	}
	files, fragments := splitReferences(sources...)
	if files[0], f.extract.Content, err = readSource(files[0], f.stdinPath); err != nil {
		return err
	}
	w, err := a.open(files...)
	if err != nil {
		return err
	}
	out := output(w, f.output)
	f.extract.Path, f.extract.Fragment = w.Paths()[0], fragments[0]
	for i, name := range w.Paths()[1:] {
		f.extract.MoreSources = append(f.extract.MoreSources, extractor.Reference{Path: name, Fragment: fragments[i+1]})
	}
	if out != nil && out.Path != "" {
		f.render.OutputDir = path.Dir(out.Path)
	}

	progress.start("Extracting")
	result, err := w.Extractor().Extract(ctx, f.extract)
	var rendered *render.Output
	if err == nil {
		rendered, err = render.Render(ctx, result, f.render)
	}
	progress.stop()
	if err != nil {
		return err
	}

	broken := hasError(rendered.Findings)
	failed := hasError(result.Findings) && len(result.ContentIndex) == 0
	// A severity can make a warning of a broken link, and the pack is as empty.
	emptied := failed || len(result.ContentIndex) == 0 && slices.ContainsFunc(result.Links, isBroken)
	if out != nil {
		out.Sources = append(citedFiles(result), w.Paths()...)
	}
	if emptied && out != nil && out.Path != "" {
		note("%s was not written", f.output) // It may hold the last good pack.
	} else if err := a.write(out, rendered.Text); err != nil {
		return err
	}
	warn(w, rendered.Findings)
	if n := len(result.Unchecked); n > 0 {
		note("%s unchecked and left out, such as %s: %s", count(n, "link"), result.Unchecked[0].Destination, result.Unchecked[0].Reason)
	}
	if len(rendered.Result.ContentIndex) == 0 {
		note("nothing was extracted: %s", whyNothing(rendered.Result))
	}
	if failed || broken && f.strict {
		return errFindings
	}
	return nil
}

// readSource returns the source's path, and its bytes if they come from stdin.
func readSource(source, stdinPath string) (name string, content []byte, err error) {
	switch {
	case source != "-" && stdinPath != "":
		return "", nil, errors.New("--stdin-path goes with - as the source")
	case source != "-":
		return source, nil, nil
	case stdinPath == "":
		stdinPath = "stdin.md"
	}
	if content, err = io.ReadAll(io.LimitReader(os.Stdin, maxStdin)); err != nil {
		return "", nil, fmt.Errorf("cannot read stdin: %w", err)
	}
	return stdinPath, content, nil
}

func isBroken(link extractor.Link) bool { return link.SkipCause == extractor.SkipBroken }

func citedFiles(result *extractor.Result) []string {
	var files []string
	for _, entry := range result.ContentIndex {
		for _, source := range entry.Sources {
			files = append(files, source.Path)
		}
	}
	return files
}

// whyNothing gives the commonest reason for which links were left out.
func whyNothing(result *extractor.Result) string {
	if len(result.Links) == 0 {
		return "the source has no links to other local files"
	}
	times, commonest := map[string]int{}, ""
	for _, link := range result.Links {
		times[link.Reason]++
		if times[link.Reason] > times[commonest] {
			commonest = link.Reason
		}
	}
	return fmt.Sprintf("%s (%d of %s)", commonest, times[commonest], count(len(result.Links), "link"))
}
