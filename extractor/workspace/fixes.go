package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/validator"
)

// FixOptions say how fixes are applied. The zero value writes them.
type FixOptions struct {
	// DryRun writes nothing, and gives FixResult.Diff instead.
	DryRun bool
	// Together is for fixes that are right only with each other. If one file cannot be
	// changed, none is.
	Together bool
}

// FixResult is what became of a list of fixes.
type FixResult struct {
	// Paths has the files whose fixes were applied, or in a dry run would be.
	Paths []string
	// Edits counts the edits in those files.
	Edits int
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
// there is one. The FixResult is nil only if the call failed before it came to the fixes.
func (w *Workspace) FixLinks(
	ctx context.Context, request validator.Request, options FixOptions,
) (*validator.Report, *FixResult, error) {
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
	result, err := w.ApplyFixes(ctx, report.Fixes, options)
	if err != nil {
		return nil, result, err
	}
	if len(report.Fixes) > 0 && !options.DryRun {
		request.Fix = false
		report, err = w.validator.Validate(ctx, request)
	}
	return report, result, err
}

// ApplyFixes applies each fix as [Workspace.ApplyFix] does. A file that cannot be changed
// is listed in the result, and does not stop the others. If ctx ends, the call stops between
// two files and fails, and the result says what was done until then. It also fails with
// [ErrUnfinished], before it writes anything.
func (w *Workspace) ApplyFixes(ctx context.Context, fixes []validator.Fix, options FixOptions) (*FixResult, error) {
	result := new(FixResult)
	switch {
	case options.DryRun || len(fixes) == 0:
		w.diffEach(ctx, fixes, result)
		return result, ctx.Err()
	case options.Together:
		return result, w.applyTogether(ctx, fixes, result)
	}
	return result, w.applyEach(ctx, fixes, result)
}

func (w *Workspace) diffEach(ctx context.Context, fixes []validator.Fix, result *FixResult) {
	var diffs strings.Builder
	for _, fix := range fixes {
		if ctx.Err() != nil {
			break
		}
		diff, err := w.DiffFix(fix)
		diffs.WriteString(diff)
		result.add(fix, err)
	}
	result.Diff = diffs.String()
}

func (w *Workspace) applyTogether(ctx context.Context, fixes []validator.Fix, result *FixResult) error {
	err := w.ApplyPlan(ctx, &validator.Plan{Fixes: fixes})
	if isRefusal(err) && !errors.Is(err, ErrUnfinished) {
		result.Errors = []error{fmt.Errorf("%w, and the other files' edits depend on it", err)}
		return nil
	}
	if err != nil {
		return err
	}
	for _, fix := range fixes {
		result.add(fix, nil)
	}
	return nil
}

// applyEach applies fixes one by one. Its journal serves only to find a temporary file
// again, so the fixes are applied even if the root has no room for one.
func (w *Workspace) applyEach(ctx context.Context, fixes []validator.Fix, result *FixResult) error {
	t, err := w.begin(ctx)
	if err != nil {
		return err
	}
	defer t.unlock()
	t.journal.Separate = true
	for _, fix := range fixes {
		t.journal.Files = append(t.journal.Files, journalFile{Path: w.journalPath(fix.Path)})
	}
	hasJournal := t.journal.write(t.volume) == nil
	for i, fix := range fixes {
		if ctx.Err() != nil {
			break
		}
		r, newData, err := w.prepareFix(fix)
		if err == nil {
			err = w.withPath(fix.Path, r.commitThrough(t.journal.temporary(i), bytes.NewReader(newData)))
		}
		result.add(fix, err)
	}
	if hasJournal {
		err = t.volume.Remove(openJournal)
	}
	return cmp.Or(err, ctx.Err())
}

// add records one fix, which was applied if err is nil.
func (r *FixResult) add(fix validator.Fix, err error) {
	if err == nil {
		r.Paths = append(r.Paths, fix.Path)
		r.Edits += len(fix.Edits)
		return
	}
	r.Errors = append(r.Errors, err)
	if !isRefusal(err) {
		r.Failures++
	}
}

// isRefusal reports whether a file was left alone on purpose, to protect it.
func isRefusal(err error) bool {
	return errors.Is(err, validator.ErrChanged) || errors.Is(err, validator.ErrNotUTF8) || errors.Is(err, ErrReadOnly)
}
