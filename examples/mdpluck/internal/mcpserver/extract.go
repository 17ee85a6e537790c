package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/extractor/tokens"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

func (s *server) extract(ctx context.Context, snapshot *validator.Snapshot, args extractArguments) (string, error) {
	if err := args.check(); err != nil {
		return "", err
	}
	chooser := s.workspace.Strategy()
	if args.Take != "" && args.Take != takeAll {
		chooser = strategy.Take(args.Take, chooser)
	}
	ex, err := extractor.FromSnapshot(snapshot, extractor.WithStrategies(chooser))
	if err != nil {
		return "", err
	}
	source := s.parse(args.Source)
	request := extractor.Request{
		Path:      source.Path,
		Fragment:  source.Fragment,
		Depth:     args.Depth,
		FullFiles: args.FullFiles,
	}
	result, err := ex.Extract(ctx, request)
	if err != nil {
		return "", err
	}
	rendering := args.rendering()
	notes := notesOn(result)
	if size, err := tokens.Count(notes); err == nil && size <= rendering.MaxTokens/notesShare {
		rendering.MaxTokens -= size
	} else {
		notes = ""
	}
	pack, err := render.Render(ctx, result, rendering)
	if err != nil {
		return "", err
	}
	if pack.Text != "" {
		return pack.Text + notes, nil
	}
	why := "Nothing was extracted: " + wording.WhyEmpty(result, skipReason)
	hint := wording.HintForExtraction(ctx, snapshot, request, "cite_paths")
	if hint == "" && len(result.Links) == 0 {
		hint = "Show the source, and locate what it speaks of."
	}
	return truncate(withHint(why, hint), "Validate the source."), nil
}

// notesShare says that notes may use one part in so many of a pack's budget.
const notesShare = 4

// notesOn returns what a pack does not tell, and a person would read on stderr or see in the source.
func notesOn(result *extractor.Result) (notes string) {
	const maxSuggestions = 5
	suggestions := 0
	for _, f := range result.Findings {
		if f.Suggestion != "" && suggestions < maxSuggestions {
			notes += fmt.Sprintf("\n[At %s:%d, did you mean %s?]", f.Path, f.Line, f.Suggestion)
			suggestions++
		}
	}
	wholeFiles := 0
	for _, link := range result.Links {
		if link.NeedsFullFiles {
			wholeFiles++
		}
	}
	if wholeFiles > 0 {
		const format = "\n[Not followed: %s to whole files. Set full_files, with take or a query to keep it short.]"
		notes += fmt.Sprintf(format, wording.Count(wholeFiles, "link"))
	}
	return notes
}

func (a extractArguments) check() error {
	switch {
	case a.MaxTokens < 0:
		return fmt.Errorf("max_tokens is negative: %d", a.MaxTokens)
	case a.Depth < 0:
		return fmt.Errorf("depth is negative: %d", a.Depth)
	case a.Also != "" && strings.TrimSpace(a.Query) == "":
		return errors.New("also goes with query")
	}
	return nil
}

func (a extractArguments) rendering() render.Request {
	request := render.Request{
		Format:      render.Markdown,
		OutputDir:   ".",
		MaxTokens:   cmp.Or(a.MaxTokens, maxAnswerTokens),
		CountTokens: tokens.Count,
		Shrink:      a.Shrink == nil || *a.Shrink,
	}
	if strings.TrimSpace(a.Query) != "" {
		request.Ranker = locate.Question{Query: a.Query, Also: a.Also}
	}
	return request
}
