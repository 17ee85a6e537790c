package extractor

import (
	"context"
	"errors"
	"fmt"

	"github.com/mdpluck/mdpluck/internal/load"
	"github.com/mdpluck/mdpluck/internal/pack"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// decide settles the outcome of one checked link.
func (w *walk) decide(ctx context.Context, c *pack.Citation, verdict validator.Link) error {
	if verdict.Status != validator.StatusValid {
		w.pack.Findings = append(w.pack.Findings, verdict.Finding())
	}
	if verdict.Status == validator.StatusError {
		c.Outcome, c.Reason = pack.Broken, "Link failed validation: "+verdict.Message
		return nil
	}
	entry, err := w.Files().Stat(verdict.Target.Path)
	if err != nil {
		return fmt.Errorf("%s: %w", verdict.Target.Path, err)
	}
	decision := w.forbid(entry)
	if decision.Action == strategy.ActionAbstain {
		if load.NeedsText(w.strategy) {
			_, _ = w.read(ctx, entry, &verdict.Target) // A failure matters only if the link is taken.
		}
		if decision, err = w.ask(ctx, c, verdict.Target); err != nil {
			return fmt.Errorf("%s:%d: strategy: %w", c.FromPath, c.Link.Line, err)
		}
	}
	if decision.Action == strategy.ActionExtract {
		file, err := w.read(ctx, entry, &verdict.Target)
		switch {
		case err == nil:
			c.To, c.Target = w.documentOf(entry.Path, file).Document, verdict.Target
			c.Outcome, c.Reason, c.Priority = pack.Extracted, decision.Reason, decision.Priority
			return ctx.Err()
		case !errors.Is(err, source.ErrBinary) || tree.IsMarkdown(entry.Real):
			verdict.Status, verdict.Code, verdict.Suggestion = validator.StatusError, validator.CodeUnreadable, ""
			verdict.Message = w.Unread(entry.Path, err)
			c.Outcome, c.Reason = pack.Unreadable, verdict.Message
			w.pack.Findings = append(w.pack.Findings, verdict.Finding())
			return ctx.Err()
		}
		decision = strategy.Skip("Target is not text: it is a binary file")
	}
	c.Outcome, c.Reason = pack.Ineligible, "Link not eligible for extraction: "+decision.Reason
	return ctx.Err()
}

// forbid skips what no strategy may take, and otherwise abstains.
func (w *walk) forbid(entry tree.Entry) strategy.Decision {
	switch {
	case entry.Type.IsDir():
		return strategy.Skip("Target is not text: it is a folder with no README")
	case tree.IsMedia(entry.Real):
		return strategy.Skip("Target is not text: it is an image or other media")
	case w.request.NoIgnore || entry.Real == w.pack.Source.Path:
		return strategy.Decision{}
	}
	if reason := w.Files().CheckSecret(entry); reason != nil {
		return strategy.Skip(fmt.Sprintf("Target may be a secret: %v (--no-ignore allows it)", reason))
	}
	return strategy.Decision{}
}

// ask returns the strategies' decision, which is never to abstain.
func (w *walk) ask(ctx context.Context, c *pack.Citation, target validator.Target) (strategy.Decision, error) {
	decision, err := w.strategy.Decide(ctx, strategy.Input{
		Link: *c.Link, SourceFile: c.FromPath, Flavor: c.From.Doc.Flavor(), Target: target, Depth: c.Depth,
		FullFiles: w.request.FullFiles, MaxDepth: w.request.Depth,
	})
	switch {
	case err != nil:
	case decision.Action > strategy.ActionSkip:
		err = fmt.Errorf("unknown action %d", decision.Action)
	case decision.Action != strategy.ActionAbstain:
	case target.AnchorType == "" && !w.request.FullFiles:
		decision = strategy.Skip("Full-file links require --full-files flag")
	default:
		decision = strategy.Skip("No strategy chose this link")
	}
	return decision, err
}
