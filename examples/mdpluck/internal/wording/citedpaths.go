package wording

import (
	"context"
	"fmt"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// An empty answer may be due only to the way in which the files cite. These functions ask
// again with cited paths as links, and return a hint that names the caller's switch for
// that, or "". They give no hint after an error, since the answer itself stands.

// HintForBacklinks is for a file or a section that has no backlinks.
func HintForBacklinks(ctx context.Context, s *validator.Snapshot, target extractor.Reference, option string) string {
	withPaths := s.WithCitePaths(true)
	if withPaths == s {
		return ""
	}
	found, err := withPaths.Backlinks(ctx, target.Path, target.Fragment)
	if err != nil {
		return ""
	}
	return hint(len(found.Links), option)
}

// HintForExtraction is for an extraction that took nothing.
func HintForExtraction(ctx context.Context, s *validator.Snapshot, request extractor.Request, option string) string {
	withPaths := s.WithCitePaths(true)
	if withPaths == s {
		return ""
	}
	count, toWholeFiles := 0, 0
	countPaths := strategy.Func(func(_ context.Context, in strategy.Input) (strategy.Decision, error) {
		if in.Link.Kind == parser.LinkPath || in.Link.Kind == parser.LinkSource {
			count++
			if in.Target.AnchorType == "" {
				toWholeFiles++
			}
		}
		return strategy.Skip("It is only counted"), nil
	})
	ex, err := extractor.FromSnapshot(withPaths, extractor.WithStrategies(countPaths))
	if err == nil {
		_, err = ex.Extract(ctx, request)
	}
	if err != nil {
		return ""
	}
	if toWholeFiles > 0 && !request.FullFiles {
		return fmt.Sprintf("%s, %d of them to whole files", hint(count, option), toWholeFiles)
	}
	return hint(count, option)
}

func hint(count int, option string) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("%s would find %s in code spans or [Source: ...]", option, Count(count, "link"))
}
