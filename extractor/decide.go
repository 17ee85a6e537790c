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
func (w *walk) decide(ctx context.Context, v *pack.Visit, verdict resolve.Verdict, list *[]pack.Visit) error {
	decision, err := w.settle(ctx, v, verdict)
	if err != nil {
		return err
	}
	chosen, isPartial := decision.Parts()
	if !isPartial || v.Outcome != pack.Extracted {
		*list = append(*list, *v)
		return nil
	}
	parts := v.Split(chosen)
	if len(parts) == 0 {
		skip(v, strings.TrimSuffix("Found nothing to take: "+decision.Reason, ": "))
		v.To = nil
		parts = []pack.Visit{*v}
	}
	w.partsTaken += len(parts)
	if w.partsTaken > maxParts {
		return fmt.Errorf("%s:%d: the extraction is %w of %d parts", v.FromPath, v.Link.Line, source.ErrLimit, maxParts)
	}
	*list = append(*list, parts...)
	return nil
}

// settle gives a link its outcome, as if all of its target were wanted. The decision is zero if
// the strategies were not asked.
func (w *walk) settle(ctx context.Context, v *pack.Visit, verdict resolve.Verdict) (strategy.Decision, error) {
	if verdict.Code != "" {
		w.remarks.DropRepeat(&verdict.Judgement)
		w.report(verdict.At(v.FromPath, v.Link))
	}
	if verdict.Status == resolve.Error || !verdict.Resolved {
		v.Outcome = pack.Broken
		v.Reason = pack.BrokenReason + ": " + verdict.Message
		return strategy.Decision{}, nil
	}
	target := verdict.Target
	if w.forbid(v, target.Entry) {
		return strategy.Decision{}, ctx.Err()
	}
	if target.Doc != nil || demand.NeedsText(w.strategy, v.Link.Trailing) {
		target, _ = w.read(ctx, v.Link, target) // A failure matters only if the link is taken.
	}
	decision, err := w.ask(ctx, v, target)
	switch {
	case err != nil:
		return decision, fmt.Errorf("%s:%d: strategy: %w", v.FromPath, v.Link.Line, err)
	case decision.Action == strategy.ActionExtract:
		w.take(ctx, v, target, decision)
	default:
		skip(v, decision.Reason)
	}
	return decision, ctx.Err()
}

// forbid skips a link whose target no strategy may take, as far as its name tells.
func (w *walk) forbid(v *pack.Visit, target tree.Entry) (isSkipped bool) {
	switch {
	case target.Type.IsDir():
		skip(v, "Target is not text: it is a folder with no README")
	case source.IsMedia(target.Real):
		skip(v, "Target is not text: it is an image or other media")
	default:
		return skipSecret(v, w.snapshot.Tree().GuardName(target, w.accessTo(target)))
	}
	return true
}

// take gives a link its target's text, or says why it cannot have that.
func (w *walk) take(ctx context.Context, v *pack.Visit, target resolve.Target, decision strategy.Decision) {
	target, err := w.read(ctx, v.Link, target)
	if skipSecret(v, err) {
		return
	}
	switch {
	case err == nil:
		v.Outcome = pack.Extracted
		v.Reason, v.Priority = decision.Reason, decision.Priority
		v.To = w.documentOf(target.Path, target.Doc).Document
		v.Target = target
		v.TargetFile = w.snapshot.Absolute(target.Path)
	case errors.Is(err, source.ErrBinary) && !source.IsMarkdown(target.Real):
		skip(v, "Target is not text: it is a binary file")
	default:
		unread := resolve.UnreadTarget(target.Path, err)
		v.Outcome = pack.Unreadable
		v.Reason = unread.Message
		w.report(unread.At(v.FromPath, v.Link))
	}
}

func skip(v *pack.Visit, reason string) {
	v.Outcome = pack.Ineligible
	v.Reason = pack.IneligibleReason + ": " + reason
}

// skipSecret skips a link if an error is the secret guard's.
func skipSecret(v *pack.Visit, err error) (isSkipped bool) {
	secret, ok := errors.AsType[*tree.SecretError](err)
	if ok {
		v.SecretCause = secret.Reason
		skip(v, fmt.Sprintf("Target may be a secret: %s (--no-ignore allows it)", secret.Reason))
	}
	return ok
}

// ask returns the strategies' decision, which is never to abstain.
func (w *walk) ask(ctx context.Context, v *pack.Visit, target resolve.Target) (strategy.Decision, error) {
	decision, err := w.strategy.Decide(ctx, strategy.Input{
		Link:       v.Link.Public(),
		SourceFile: v.FromPath,
		Flavor:     v.From.Flavor,
		Target:     public.Target(w.snapshot, target),
		Depth:      v.Depth,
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
		v.NeedsFullFiles = true
		return strategy.Skip("Full-file links require --full-files flag"), nil
	}
	return strategy.Skip("No strategy chose this link"), nil
}
