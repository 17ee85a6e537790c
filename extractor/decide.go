package extractor

import (
	"context"
	"errors"
	"fmt"

	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/demand"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/strategy"
)

// decide settles the outcome of one checked link.
func (w *walk) decide(ctx context.Context, c *pack.Citation, verdict resolve.Verdict) error {
	if verdict.Code != "" {
		w.report(verdict.At(c.FromPath, c.Link))
	}
	if verdict.Status == resolve.Error || !verdict.Resolved {
		c.Outcome, c.Reason = pack.Broken, "Link failed validation: "+verdict.Message
		return nil
	}
	target := verdict.Target
	decision := w.forbid(c, target.Entry)
	if decision.Action == strategy.ActionAbstain {
		if demand.NeedsText(w.strategy) {
			_ = w.read(ctx, c.Link, &target) // A failure matters only if the link is taken.
		}
		var err error
		if decision, err = w.ask(ctx, c, target); err != nil {
			return fmt.Errorf("%s:%d: strategy: %w", c.FromPath, c.Link.Line, err)
		}
	}
	if decision.Action == strategy.ActionExtract {
		switch err := w.read(ctx, c.Link, &target); {
		case err == nil && w.guards(target.Entry) && target.Doc.CheckKeys() != nil:
			decision = skipSecret(c, target.Doc.CheckKeys())
		case err == nil:
			c.To, c.Target, c.TargetFile = w.documentOf(target.Path, target.Doc).Document, target, w.snapshot.Absolute(target.Path)
			c.Outcome, c.Reason, c.Priority = pack.Extracted, decision.Reason, decision.Priority
			return ctx.Err()
		case !errors.Is(err, source.ErrBinary) || source.IsMarkdown(target.Real):
			unread := resolve.UnreadTarget(target.Path, err)
			c.Outcome, c.Reason = pack.Unreadable, unread.Message
			w.report(unread.At(c.FromPath, c.Link))
			return ctx.Err()
		default:
			decision = strategy.Skip("Target is not text: it is a binary file")
		}
	}
	c.Outcome, c.Reason = pack.Ineligible, "Link not eligible for extraction: "+decision.Reason
	return ctx.Err()
}

// forbid skips what no strategy may take, and otherwise abstains.
func (w *walk) forbid(c *pack.Citation, entry tree.Entry) strategy.Decision {
	switch {
	case entry.Type.IsDir():
		return strategy.Skip("Target is not text: it is a folder with no README")
	case source.IsMedia(entry.Real):
		return strategy.Skip("Target is not text: it is an image or other media")
	case !w.guards(entry):
		return strategy.Decision{}
	}
	if reason := w.snapshot.Tree().CheckSecret(entry); reason != nil {
		return skipSecret(c, reason)
	}
	return strategy.Decision{}
}

// guards reports whether the secret guard applies to a file.
func (w *walk) guards(entry tree.Entry) bool {
	return !w.request.NoIgnore && w.pack.SourceAt(entry.Real) == nil
}

func skipSecret(c *pack.Citation, reason error) strategy.Decision {
	c.SecretCause = reason.Error()
	return strategy.Skip(fmt.Sprintf("Target may be a secret: %v (--no-ignore allows it)", reason))
}

// ask returns the strategies' decision, which is never to abstain.
func (w *walk) ask(ctx context.Context, c *pack.Citation, target resolve.Target) (strategy.Decision, error) {
	decision, err := w.strategy.Decide(ctx, strategy.Input{
		Link: c.Link.Public(), SourceFile: c.FromPath, Flavor: c.From.Flavor, Target: public.Target(w.snapshot, target), Depth: c.Depth,
		FullFiles: w.request.FullFiles, MaxDepth: w.request.Depth,
	})
	switch {
	case err != nil:
	case decision.Action > strategy.ActionSkip:
		err = fmt.Errorf("unknown action %d", decision.Action)
	case decision.Action != strategy.ActionAbstain:
	case target.Type == resolve.WholeFile && !w.request.FullFiles:
		c.NeedsFullFiles = true
		decision = strategy.Skip("Full-file links require --full-files flag")
	default:
		decision = strategy.Skip("No strategy chose this link")
	}
	return decision, err
}
