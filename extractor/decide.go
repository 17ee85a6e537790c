package extractor

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/demand"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/strategy"
)

// maxParts bounds the memory of many links that each take many parts.
const maxParts = 250_000

// decide settles the outcome of one checked link, and appends its visit to a list. A link of
// which parts are taken gets a visit for each.
func (w *walk) decide(ctx context.Context, c *pack.Visit, verdict resolve.Verdict, list *[]pack.Visit) error {
	decision, err := w.settle(ctx, c, verdict)
	if err != nil {
		return err
	}
	chosen, isPartial := decision.Parts()
	if !isPartial || c.Outcome != pack.Extracted {
		*list = append(*list, *c)
		return nil
	}
	parts := c.Split(chosen)
	if len(parts) == 0 {
		skip(c, strings.TrimSuffix("Found nothing to take: "+decision.Reason, ": "))
		c.To = nil
		parts = []pack.Visit{*c}
	}
	w.partsTaken += len(parts)
	if w.partsTaken > maxParts {
		return fmt.Errorf("%s:%d: the extraction is %w of %d parts", c.FromPath, c.Link.Line, source.ErrLimit, maxParts)
	}
	*list = append(*list, parts...)
	return nil
}

// settle gives a link its outcome, as if all of its target were wanted. The decision is zero if
// the strategies were not asked.
func (w *walk) settle(ctx context.Context, c *pack.Visit, verdict resolve.Verdict) (strategy.Decision, error) {
	if verdict.Code != "" {
		w.remarks.DropRepeat(&verdict.Judgement)
		w.report(verdict.At(c.FromPath, c.Link))
	}
	if verdict.Status == resolve.Error || !verdict.Resolved {
		c.Outcome = pack.Broken
		c.Reason = pack.BrokenReason + ": " + verdict.Message
		return strategy.Decision{}, nil
	}
	target := verdict.Target
	if w.forbid(c, target.Entry) {
		return strategy.Decision{}, ctx.Err()
	}
	if target.Doc != nil || demand.NeedsText(w.strategy, c.Link.Trailing) {
		target, _ = w.read(ctx, c.Link, target) // A failure matters only if the link is taken.
	}
	decision, err := w.ask(ctx, c, target)
	switch {
	case err != nil:
		return decision, fmt.Errorf("%s:%d: strategy: %w", c.FromPath, c.Link.Line, err)
	case decision.Action == strategy.ActionExtract:
		w.take(ctx, c, target, decision)
	default:
		skip(c, decision.Reason)
	}
	return decision, ctx.Err()
}

// forbid skips a link whose target no strategy may take, as far as its name tells.
func (w *walk) forbid(c *pack.Visit, target tree.Entry) (isSkipped bool) {
	switch {
	case target.Type.IsDir():
		skip(c, "Target is not text: it is a folder with no README")
	case source.IsMedia(target.Real):
		skip(c, "Target is not text: it is an image or other media")
	default:
		return skipSecret(c, w.snapshot.Tree().GuardName(target, w.accessTo(target)))
	}
	return true
}

// take gives a link its target's text, or says why it cannot have that.
func (w *walk) take(ctx context.Context, c *pack.Visit, target resolve.Target, decision strategy.Decision) {
	target, err := w.read(ctx, c.Link, target)
	if skipSecret(c, err) {
		return
	}
	switch {
	case err == nil:
		c.Outcome = pack.Extracted
		c.Reason, c.Priority = decision.Reason, decision.Priority
		c.To = w.documentOf(target.Path, target.Doc).Document
		c.Target = target
		c.TargetFile = w.snapshot.Absolute(target.Path)
	case errors.Is(err, source.ErrBinary) && !source.IsMarkdown(target.Real):
		skip(c, "Target is not text: it is a binary file")
	default:
		unread := resolve.UnreadTarget(target.Path, err)
		c.Outcome = pack.Unreadable
		c.Reason = unread.Message
		w.report(unread.At(c.FromPath, c.Link))
	}
}

func skip(c *pack.Visit, reason string) {
	c.Outcome = pack.Ineligible
	c.Reason = pack.IneligibleReason + ": " + reason
}

// skipSecret skips a link if an error is the secret guard's.
func skipSecret(c *pack.Visit, err error) (isSkipped bool) {
	secret, ok := errors.AsType[*tree.SecretError](err)
	if ok {
		c.SecretCause = secret.Reason
		skip(c, fmt.Sprintf("Target may be a secret: %s (--no-ignore allows it)", secret.Reason))
	}
	return ok
}

// ask returns the strategies' decision, which is never to abstain.
func (w *walk) ask(ctx context.Context, c *pack.Visit, target resolve.Target) (strategy.Decision, error) {
	decision, err := w.strategy.Decide(ctx, strategy.Input{
		Link:       c.Link.Public(),
		SourceFile: c.FromPath,
		Flavor:     c.From.Flavor,
		Target:     public.Target(w.snapshot, target),
		Depth:      c.Depth,
		FullFiles:  w.request.FullFiles,
		MaxDepth:   w.request.Depth,
	})
	switch {
	case err != nil:
		return decision, err
	case decision.Action > strategy.ActionSkip:
		return decision, fmt.Errorf("unknown action %d", decision.Action)
	case decision.Action != strategy.ActionAbstain:
		return decision, nil
	case target.Type == resolve.WholeFile && !w.request.FullFiles:
		c.NeedsFullFiles = true
		return strategy.Skip("Full-file links require --full-files flag"), nil
	}
	return strategy.Skip("No strategy chose this link"), nil
}
