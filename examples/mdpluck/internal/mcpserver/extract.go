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
	pack, err := render.Render(ctx, result, args.rendering())
	if err != nil {
		return "", err
	}
	if pack.Text != "" {
		return pack.Text, nil
	}
	why := "Nothing was extracted: " + wording.WhyEmpty(result, skipReason)
	hint := wording.HintForExtraction(ctx, snapshot, request, "cite_paths")
	return truncate(withHint(why, hint), "Validate the source."), nil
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
