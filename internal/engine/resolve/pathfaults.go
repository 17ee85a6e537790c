package resolve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/tree"
)

func (c *check) reject(code Code, message string) {
	c.Judgement = Judgement{Status: Error, Code: code, Message: message}
}

func (c *check) rejectPath(ctx context.Context, lookup flavor.Lookup, err error) {
	written := c.link.Parts().Path
	reason, unknowable := errors.AsType[flavor.Unknowable](err)
	symlink, _ := errors.AsType[*tree.SymlinkError](err)
	switch {
	case unknowable:
		c.Judgement = unchecked(string(reason))
	case errors.Is(err, fs.ErrNotExist):
		c.rejectMissing(ctx, lookup, written)
		if why, ok := errors.AsType[flavor.NotServed](err); ok {
			c.Message = fmt.Sprintf("Target is not on the site: %s (%v)", written, why)
		}
	case symlink != nil:
		c.reject(OutsideRoot, fmt.Sprintf("Target is outside the root: %s (%v)", written, symlink))
	case errors.Is(err, tree.ErrOutside):
		c.reject(OutsideRoot, "Target is outside the root: "+written)
	default:
		c.Judgement = UnreadTarget(written, err)
	}
}

func (c *check) rejectMissing(ctx context.Context, lookup flavor.Lookup, written string) {
	c.reject(FileNotFound, "Target file does not exist: "+written)
	if mended, ok := c.snapshot.WithSlashes(ctx, c.from, c.link); ok {
		c.Suggestion = mended.Parts().Path
	} else {
		c.Suggestion = c.snapshot.suggestPath(ctx, c.from.Profile, lookup)
	}
	if lookup.Kind.IsMention() || !c.from.Profile.Paths.ByName(lookup.Kind) {
		return
	}
	written += lookup.Query // It is part of the name.
	c.Message = "Target file does not exist: " + written
	if names, err := c.snapshot.files.Names(ctx); err == nil && names.Beyond != nil {
		c.Message = fmt.Sprintf("Target file is not in the root: %s (%v, so it is not searched)", written, names.Beyond)
	}
}

func (c *check) warnAboutPath(lookup flavor.Lookup) {
	landing := c.Landing
	if !landing.Fallback && !landing.Ambiguous {
		return
	}
	written := c.link.Parts().Path
	c.Status, c.Suggestion = Warning, c.from.Profile.Paths.Spell(lookup, landing.Entry, flavor.AsWritten)
	if landing.Fallback {
		c.RecommendedPath = c.Suggestion
		c.Code, c.Message = PathMismatch, fmt.Sprintf("No file at %s; using %s", written, landing.Path)
	}
	if landing.Ambiguous {
		c.Code, c.Message = AmbiguousPath, fmt.Sprintf("%d files match %s; using %s", landing.Rivals+1, written, landing.Path)
	}
}
