package change

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/scan"
)

// Stale has, for each link that Review warns of, what that link cited.
type Stale map[*resolve.Citation]resolve.Target

// Review gives a warning to each link that still resolves, but whose target has moved
// or changed since its author last edited it. It also confirms suspicions; see
// resolve.Verdict. The citations are those of Merge.
func (c *Comparison) Review(ctx context.Context, citations []*resolve.Citation) (Stale, error) {
	// One worker takes a whole file, since the first link of each does most of the work.
	var files [][]*resolve.Citation
	for i, citation := range citations {
		if i == 0 || citation.File != citations[i-1].File {
			files = append(files, nil)
		}
		works := citation.Verdict.Status == resolve.Valid || citation.Verdict.Status == resolve.Warning
		isSuspect := citation.Verdict.Suspicion.Code != ""
		if (works || isSuspect) && citation.From.Host == nil && citation.Link.Role.Has(resolve.Followable) {
			files[len(files)-1] = append(files[len(files)-1], citation)
		}
	}
	cited := make([]Stale, len(files))
	err := parallel.Each(ctx, len(files), func(i int) error {
		cited[i] = Stale{}
		for _, citation := range files[i] {
			if citation.Verdict.Suspicion.Code != "" {
				c.confirmSuspicion(ctx, citation)
				continue
			}
			warning, was := c.review(ctx, citation)
			warning.Status = cmp.Or(c.now.Severity().Of(citation.From.At, warning.Code), resolve.Warning)
			if warning.Code != "" && warning.Status != resolve.Valid {
				citation.Verdict.Judgement = warning
				cited[i][citation] = was
			}
		}
		return ctx.Err()
	})
	all := Stale{}
	for _, file := range cited {
		maps.Copy(all, file)
	}
	return all, err
}

// confirmSuspicion makes an error of an unchecked link, if history shows that it should
// resolve: it did, or it is a wikilink and others did.
func (c *Comparison) confirmSuspicion(ctx context.Context, citation *resolve.Citation) {
	was, _ := c.before(ctx, citation.From, &citation.Link)
	if !was.Verdict.Resolved && (citation.Link.Kind != scan.WikiLink || !c.then.UsesWikilinks(ctx)) {
		return
	}
	fault := citation.Verdict.Suspicion
	fault.Status = cmp.Or(c.now.Severity().Of(citation.From.At, fault.Code), fault.Status)
	if fault.Status != resolve.Valid {
		citation.Verdict.Judgement = fault
	}
}

// review returns the warning on one link, which has no code if there is none.
func (c *Comparison) review(
	ctx context.Context, citation *resolve.Citation,
) (warning resolve.Judgement, cited resolve.Target) {
	from, link := citation.From, &citation.Link
	earlier, edited := c.before(ctx, from, link)
	was := earlier.Verdict
	if edited || !was.Resolved {
		return warning, cited
	}
	is := citation.Verdict
	if !is.Resolved || isUnchanged(was.Target, is.Target) {
		return warning, cited
	}
	warning.Code = resolve.TargetMoved
	switch a, found := c.follow(ctx, &was); {
	case found && !a.isCited(&is):
		warning.Message = "What it cited is now " + a.String()
		if better := respell(ctx, c.now, from, link, a).link; better != nil {
			warning.Suggestion = better.Written
		}
	case !found && c.isOtherFile(ctx, was.Target, is.Target):
		const format = "What it cited, in %s, is gone, and it now leads to %s"
		warning.Message = fmt.Sprintf(format, was.Target.Path, is.Target.Path)
	case !found && isOtherSection(was.Target, is.Target):
		warning.Message = "What it cited is gone, and another section has taken its anchor"
	case !isNavigation(from, link, &is) && c.isReworded(was.Target, is.Target):
		warning.Code = resolve.TargetChanged
		warning.Message = "The cited text has changed: " + link.Written
	default:
		warning.Code = ""
	}
	return warning, was.Target
}

// isOtherFile reports whether a link now leads to a file that its earlier target
// has not become.
func (c *Comparison) isOtherFile(ctx context.Context, was, is resolve.Target) bool {
	if is.Real == was.Real || was.Entry.Type.IsDir() {
		return false
	}
	name, exists := c.fileNow(ctx, was.Real)
	return !exists || name != is.Real
}

// isOtherSection reports whether a link now cites a section that used to stand
// elsewhere in the same file.
func isOtherSection(was, is resolve.Target) bool {
	if is.Real != was.Real || is.Type != resolve.Header || was.Doc == nil {
		return false
	}
	text := is.UnguardedText()
	return !strings.Contains(was.UnguardedText(), text) && strings.Contains(was.Doc.Text, text)
}

// isNavigation reports whether a link says nothing about its target's text: it is an
// entry in a config or in its own file's table of contents, or stands in the section that it cites.
func isNavigation(from *resolve.Document, link *resolve.Link, is *resolve.Verdict) bool {
	standsAlone := paragraphOf(from, link) == link.Span
	return from.IsConfig || is.SameFile && !link.Embed && (standsAlone || is.Target.Span.Contains(link.Span))
}

// targetKey is all that the normalized text of a target depends on.
type targetKey struct {
	resolve.Segment
	kind resolve.AnchorType
}

func keyOf(t resolve.Target) targetKey {
	return targetKey{resolve.Segment{Doc: t.Doc, Span: t.Span}, t.Type}
}

// isReworded reports whether a cited part differs in more than its layout. A whole
// file never counts, since a link to one seldom depends on its words.
func (c *Comparison) isReworded(was, is resolve.Target) bool {
	if was.Type == resolve.WholeFile || is.Type == resolve.WholeFile {
		return false
	}
	reworded, _ := c.reworded.Get([2]targetKey{keyOf(was), keyOf(is)}, func() (bool, error) {
		return normalized(was) != normalized(is), nil
	})
	return reworded
}
