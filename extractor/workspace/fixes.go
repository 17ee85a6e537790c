package workspace

import (
	"context"
	"errors"
	"strings"

	"github.com/mdpluck/mdpluck/validator"
)

// FixOptions say how fixes are applied. The zero value writes them.
type FixOptions struct {
	// DryRun writes nothing, and gives FixOutcome.Diff instead.
	DryRun bool
}

// FixOutcome is what became of a list of fixes.
type FixOutcome struct {
	// Files and Edits count the fixes that were applied, or in a dry run would be.
	Files, Edits int
	// Diff is a dry run's unified diff of all those files.
	Diff string
	// Errors has the error of [Workspace.ApplyFix] for each file that was left as it is.
	Errors []error
	// Failures counts those of Errors that are failures to read or write. The others
	// are refusals: the file is read-only, is not UTF-8, or was saved in the meantime.
	Failures int
}

// FixLinks validates, applies the fixes of that report, and returns a report of what is
// still wrong. After a dry run the report is of the tree as it stands.
//
// request.Fix is implied. If request.Past is nil, repairs are guided by Git's HEAD, where
// there is one. The outcome is nil only if the call failed before it came to the fixes.
func (w *Workspace) FixLinks(
	ctx context.Context, request validator.Request, options FixOptions,
) (*validator.Report, *FixOutcome, error) {
	if request.Past == nil {
		head, err := w.Past(ctx, "HEAD")
		if err != nil && !errors.Is(err, ErrNoHistory) {
			return nil, nil, err
		}
		request.Past = head
	}
	request.Fix = true
	report, err := w.validator.Validate(ctx, request)
	if err != nil {
		return nil, nil, err
	}
	outcome, err := w.ApplyFixes(ctx, report.Fixes, options)
	if err != nil {
		return nil, outcome, err
	}
	if len(report.Fixes) > 0 && !options.DryRun {
		request.Fix = false
		report, err = w.validator.Validate(ctx, request)
	}
	return report, outcome, err
}

// ApplyFixes applies each fix as [Workspace.ApplyFix] does. A file that cannot be changed
// is listed in the outcome, and does not stop the others. The call fails only if ctx ends:
// it then stops between two files, and the outcome says what was done until then.
func (w *Workspace) ApplyFixes(ctx context.Context, fixes []validator.Fix, options FixOptions) (*FixOutcome, error) {
	outcome := new(FixOutcome)
	var diffs strings.Builder
	for _, fix := range fixes {
		if ctx.Err() != nil {
			break
		}
		if options.DryRun {
			diff, err := w.DiffFix(fix)
			diffs.WriteString(diff)
			outcome.add(fix, err)
		} else {
			outcome.add(fix, w.ApplyFix(fix))
		}
	}
	outcome.Diff = diffs.String()
	return outcome, ctx.Err()
}

// add records one fix, which was applied if err is nil.
func (o *FixOutcome) add(fix validator.Fix, err error) {
	if err == nil {
		o.Files++
		o.Edits += len(fix.Edits)
		return
	}
	o.Errors = append(o.Errors, err)
	if !isRefusal(err) {
		o.Failures++
	}
}

// isRefusal reports whether a file was left alone on purpose, to protect it.
func isRefusal(err error) bool {
	return errors.Is(err, validator.ErrChanged) || errors.Is(err, validator.ErrNotUTF8) || errors.Is(err, ErrReadOnly)
}
