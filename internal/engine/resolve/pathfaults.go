package resolve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/routes"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// rejectPath words the error of a look-up.
func (c *check) rejectPath(ctx context.Context, lookup flavor.Lookup, err error) {
	written := c.link.Parts().Path
	reason, unknowable := errors.AsType[flavor.Unknowable](err)
	symlink, _ := errors.AsType[*tree.SymlinkError](err)
	several, _ := errors.AsType[severalFiles](err)
	switch {
	case several != nil:
		c.Judgement = several.judgement(c.link)
	case unknowable:
		c.Judgement = unchecked(string(reason))
		if reason == routes.ErrNoRoute {
			c.Suspicion = errorf(FileNotFound, "Target no longer exists: %s", written)
		}
	case errors.Is(err, fs.ErrNotExist):
		if reason := c.gapForPath(ctx, lookup); reason != "" {
			c.Judgement = unchecked(reason)
			return
		}
		c.rejectMissing(ctx, lookup, written)
		if why, ok := errors.AsType[flavor.NotServed](err); ok {
			c.Message = fmt.Sprintf("Target is not on the site: %s (%v)", written, why)
		}
	case errors.Is(err, tree.ErrLongPath):
		c.Judgement = errorf(FileNotFound, "Target file does not exist: %.60s... (%v)", written, err)
	case symlink != nil:
		c.Judgement = errorf(OutsideRoot, "Target is outside the root: %s", written)
		c.addRemark(symlink.Error())
	case errors.Is(err, tree.ErrOutside):
		c.Judgement = errorf(OutsideRoot, "Target is outside the root: %s", written)
	default:
		c.Judgement = UnreadTarget(written, err)
	}
}

// gapForPath returns why a path that reaches nothing may work on the built site, or "".
func (c *check) gapForPath(ctx context.Context, lookup flavor.Lookup) string {
	if lookup.Kind == scan.IncludeLink {
		return c.snapshot.gapFor(ctx, c.from, site.Includes, lookup.Path)
	}
	if source.IsMarkdown(lookup.Path) && !path.IsAbs(lookup.Path) && !lookup.Kind.IsEntry() {
		if _, err := c.snapshot.files.Stat(lookup.FromFolder()); err != nil {
			return "" // No setting makes a page of a file that does not exist.
		}
	}
	return c.snapshot.gapFor(ctx, c.from, site.URLs, lookup.Path)
}

func (c *check) rejectMissing(ctx context.Context, lookup flavor.Lookup, written string) {
	c.Judgement = errorf(FileNotFound, "Target file does not exist: %s", written)
	if c.isTrial || c.assumptions != nil && c.mayBeText(ctx) { // Skim drops the Suspicion too.
		return
	}
	if mended, ok := c.snapshot.WithSlashes(ctx, c.from, c.link); ok {
		c.Suggestion = mended.Parts().Path
	} else {
		c.Suggestion = c.suggestPath(ctx, lookup)
	}
	if lookup.Kind.HasOwnPaths() || !c.from.Profile.Paths.ByName(lookup.Kind) {
		return
	}
	written += lookup.Query // To a look-up by name, "?" is part of the name.
	c.Message = "Target file does not exist: " + written
	if names, err := c.snapshot.files.Names(ctx); err == nil && names.Beyond != nil {
		c.Message = "Target file is not in the root: " + written
		c.addRemark(names.Beyond.Error() + ", so it is not searched")
	}
}

// warnAboutPath warns of a file that only a fallback found, or that has rivals.
func (c *check) warnAboutPath(lookup flavor.Lookup) {
	landing := c.Landing
	if !landing.Fallback && !landing.Ambiguous {
		return
	}
	written := c.link.Parts().Path
	exact := c.from.Profile.Paths.Spell(lookup, landing.Entry, flavor.AsWritten)
	if landing.Fallback {
		c.RecommendedPath = exact
		c.Judgement = warningf(PathMismatch, "No file at %s; using %s", written, landing.Path)
	}
	if landing.Ambiguous {
		c.Judgement = warningf(AmbiguousPath, "%d files match %s; using %s", landing.Rivals+1, written, landing.Path)
	}
	c.Suggestion = exact
}
