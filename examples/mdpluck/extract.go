package main

import (
	"context"
	"errors"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/extractor/tokens"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/strategy"
)

// takeAll is the value of --take that applies no shape.
const takeAll strategy.Shape = "all"

type extractFlags struct {
	extract   extractor.Request
	render    render.Request
	output    string
	stdinPath string
	question  locate.Question
	take      strategy.Shape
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
		Example: `  mdpluck extract plan.md
  mdpluck extract plan.md --format markdown --depth 2 --max-tokens 8000 -o pack.md
  mdpluck extract plan.md#task-3 --format xml --max-tokens 2000 --query 'how are keys rotated?'`,
		Args: withUsage(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error { return a.extract(command.Context(), args, f) },
	}
	choiceVar(command, &f.render.Format, "format", "output", render.JSON, render.Markdown, render.XML, render.Inline)
	choiceVar(command, &f.extract.Dedupe, "dedupe", "what is stored as one",
		extractor.DedupeNested, extractor.DedupeExact)
	choiceVar(command, &f.take, "take", "what to take of each link that has no marker",
		takeAll, strategy.Lead, strategy.Code, strategy.Outline)
	flags := command.Flags()
	flags.BoolVar(&f.extract.FullFiles, "full-files", false, "also take files that are cited without an anchor")
	flags.Var(positive{&f.extract.Depth}, "depth", "also follow links inside extracted text, up to N links away")
	flags.BoolVar(&f.extract.NoIgnore, "no-ignore", false, "allow likely secrets: .git, .env* and git-ignored files")
	flags.Var(positive{&f.render.MaxTokens}, "max-tokens", "keep the excerpts that fit in N o200k tokens")
	flags.StringVar(&f.question.Query, "query", "",
		"with --max-tokens: spend them on what matters to this `question`")
	flags.Var(words{&f.question.Also}, "also", "with --query: synonyms, and terms that an answer would use")
	flags.BoolVar(&f.render.Shrink, "shrink", false,
		"with --max-tokens: give the outline and leads of what does not fit")
	flags.BoolVar(&f.render.IncludeSource, "include-source", false, "put the source first (markdown, xml)")
	flags.BoolVar(&f.render.StripComments, "strip-comments", false, "remove %% and HTML comments (not json)")
	flags.BoolVar(&f.render.Portable, "portable", false, "write plain GitHub Markdown, with no wikilinks (inline)")
	flags.BoolVar(&f.render.ShiftHeadings, "shift-headings", false,
		"put embedded headings below the one that holds the embed (inline)")
	flags.BoolVar(&f.render.LinkWithin, "link-within", false,
		"make a link to text that the page embeds lead to that place (inline)")
	flags.StringVarP(&f.output, "output", "o", "", "write to this `file`, and rebase links to its folder")
	flags.StringVar(&f.stdinPath, "stdin-path", "", "the `path` that a source on stdin would have (default stdin.md)")
	flags.BoolVar(&f.strict, "strict", false, "exit 1 if any link is broken")
	return command
}

// check refuses flags that do not go together.
func (f extractFlags) check() error {
	hasQuery := f.question.Query != ""
	hasBudget := f.render.MaxTokens > 0
	switch {
	case hasQuery && strings.TrimSpace(f.question.Query) == "":
		return errors.New("--query is blank")
	case !hasQuery && f.question.Also != "":
		return errors.New("--also goes with --query")
	case hasQuery && !hasBudget:
		return errors.New("--query needs --max-tokens")
	case f.render.Shrink && !hasBudget:
		return errors.New("--shrink needs --max-tokens")
	case f.render.Format == render.Inline && hasBudget:
		return errors.New("the inline format takes no token budget (--max-tokens)")
	}
	return nil
}

func (a *app) extract(ctx context.Context, sources []string, f extractFlags) (err error) {
	if err := f.check(); err != nil {
		return err
	}
	if f.question.Query != "" {
		f.render.Ranker = f.question
	}
	files, fragments := splitReferences(sources...)
	if files[0], f.extract.Content, err = readSource(files[0], f.stdinPath); err != nil {
		return err
	}
	w, err := a.open(files...)
	if err != nil {
		return err
	}
	f.extract.Path, f.extract.Fragment = w.Paths()[0], fragments[0]
	for i, name := range w.Paths()[1:] {
		source := extractor.Reference{Path: name, Fragment: fragments[i+1]}
		f.extract.MoreSources = append(f.extract.MoreSources, source)
	}
	out := output(w, f.output)
	if out != nil && out.Path != "" {
		f.render.OutputDir = path.Dir(out.Path)
	}
	ex := w.Extractor()
	if f.take != takeAll {
		shaped := extractor.WithStrategies(strategy.Take(f.take, w.Strategy()))
		if ex, err = extractor.New(w.FS(), extractor.WithValidator(w.Validator()), shaped); err != nil {
			return err
		}
	}

	console.StartProgress("Extracting")
	result, err := ex.Extract(ctx, f.extract)
	var rendered *render.Output
	if err == nil {
		rendered, err = render.Render(ctx, result, f.render)
	}
	console.StopProgress()
	if err != nil {
		return wording.ShowSuggestions(err, w.Display)
	}

	if out != nil {
		out.Sources = w.Paths()
		out.Extraction = result
	}
	if err := a.write(ctx, out, rendered.Text); errors.Is(err, workspace.ErrNothingExtracted) {
		console.Note("%s was not written", f.output)
	} else if err != nil {
		return err
	}
	warn(w, rendered.Findings)
	noteOmissions(rendered.Result)
	if len(result.ContentIndex) == 0 {
		noteHint(wording.HintForExtraction(ctx, w.Validator().Snapshot(), f.extract, "--cite-paths"))
	}
	failedOutright := hasError(result.Findings) && len(result.ContentIndex) == 0
	if failedOutright || f.strict && hasError(rendered.Findings) {
		return errFindings
	}
	return nil
}

// noteOmissions explains what a pack lacks, where no finding does.
func noteOmissions(result *extractor.Result) {
	if n := len(result.Unchecked); n > 0 {
		first := result.Unchecked[0]
		console.Note("%s unchecked and left out, such as %s: %s",
			wording.Count(n, "link"), first.Destination, first.Reason)
	}
	if len(result.ContentIndex) == 0 {
		reasonOf := func(link extractor.Link) string { return link.Reason }
		console.Note("nothing was extracted: %s", wording.WhyEmpty(result, reasonOf))
	}
}
