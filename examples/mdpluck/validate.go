package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/report"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

type validateFlags struct {
	request              validator.Request
	format               format
	since, stdinPath     string
	strict, dryRun, diff bool
}

func (a *app) validateCommand() *cobra.Command {
	var f validateFlags
	command := &cobra.Command{
		Use:   "validate [PATH...]",
		Short: "Check the local links in files, folders and globs",
		Long: `Check the local links in files, folders and globs (default: the working folder).
A sweep honours .gitignore, and skips node_modules and, without --hidden, dot folders.
- is stdin.`,
		Example: `  mdpluck validate docs --flavor github
  mdpluck validate 'notes/**/*.md' --fix --dry-run
  mdpluck validate --since origin/main --only-new --diff`,
		RunE: func(command *cobra.Command, args []string) error {
			f.request.WarnStale = command.Flags().Changed("since")
			return a.validate(command.Context(), args, f)
		},
	}
	choiceVar(command, &f.format, "format", "report", formatText, formatJSON, formatGitHub, formatSARIF)
	flags := command.Flags()
	flags.BoolVar(&f.strict, "strict", false, "exit 1 on warnings too")
	flags.BoolVar(&f.request.Explain, "explain", false,
		"also list the sites that were found, and why links are unchecked")
	flags.BoolVar(&f.request.Fix, "fix", false, "repair the links that have one certain answer")
	flags.BoolVar(&f.dryRun, "dry-run", false, "with --fix: print a unified diff, and write nothing")
	flags.StringVar(&f.since, "since", "",
		"also warn of citations that went stale since a Git `revision`; --fix compares with it, and else with HEAD")
	flags.BoolVar(&f.request.OnlyNew, "only-new", false, "with --since: report only the faults that are new")
	flags.BoolVar(&f.diff, "diff", false, "with --since: show how the cited text changed")
	flags.StringVar(&f.stdinPath, "stdin-path", "", "the `path` that the text of - would have (default stdin.md)")
	flags.BoolVar(&f.request.NoIgnore, "no-ignore", false, "also sweep what .gitignore excludes")
	return command
}

func (a *app) validate(ctx context.Context, paths []string, f validateFlags) (err error) {
	switch {
	case f.dryRun && !f.request.Fix:
		return errors.New("--dry-run goes with --fix")
	case f.diff && !f.request.WarnStale:
		return errors.New("--diff goes with --since")
	case f.request.OnlyNew && !f.request.WarnStale:
		return errors.New("--only-new goes with --since")
	case f.request.Explain && f.format == formatSARIF:
		return errors.New("--explain does not go with --format sarif")
	case len(paths) == 0 && f.stdinPath != "":
		return errStdinPath
	}
	if len(paths) > 0 {
		if paths[0], f.request.Content, err = readSource(paths[0], f.stdinPath); err != nil {
			return err
		}
	}
	if f.request.Content != nil && (f.request.Fix || len(paths) > 1) {
		return errors.New("- goes with neither --fix nor other paths")
	}
	w, err := a.openToWrite(ctx, f.dryRun || !f.request.Fix, paths...)
	if err != nil {
		return err
	}
	if f.request.WarnStale {
		f.request.Past, err = w.Past(ctx, f.since)
	} else if f.request.Fix {
		f.request.Past, err = pastForWrites(ctx, w, "")
	}
	if err != nil {
		return err
	}
	f.request.Paths = w.Paths()
	f.request.FindingsOnly = f.format != formatJSON && !f.request.Explain
	f.request.Diagnose = f.format == formatSARIF || f.request.WarnStale

	result, fixed, err := checkLinks(ctx, w, f)
	var writeErr error
	if fixed != nil {
		writeErr = a.printFixes(fixed, "not fixed", f.format)
		verb := "fixed"
		if f.dryRun {
			verb = "would fix"
		}
		files := wording.Count(len(fixed.Paths), "file")
		console.Note("%s %s in %s", verb, wording.Count(fixed.Edits, "destination"), files)
	}
	if err != nil {
		return err
	}
	if err := errors.Join(a.printReport(w, result, f), writeErr); err != nil {
		return err
	}
	if n := result.Summary.Hidden; n > 0 {
		console.Note("passed over %s in dot folders; see --hidden", wording.Count(n, "Markdown file"))
	}
	if hasError(result.Findings) || f.strict && len(result.Findings) > 0 {
		return errFindings
	}
	return nil
}

// checkLinks validates, and with --fix also repairs. Without that flag, fixed is nil.
func checkLinks(
	ctx context.Context, w *workspace.Workspace, f validateFlags,
) (result *validator.Report, fixed *workspace.FixResult, err error) {
	f.request.Progress = console.StartProgress("Checking links")
	defer console.StopProgress()
	if !f.request.Fix {
		result, err = w.Validator().Validate(ctx, f.request)
		return result, nil, err
	}
	err = console.WriteSafely(ctx, func(ctx context.Context) (err error) {
		result, fixed, err = w.FixLinks(ctx, f.request, workspace.FixOptions{DryRun: f.dryRun})
		console.SetFixed(fixed, f.dryRun, err)
		return err
	})
	return result, fixed, err
}

func (a *app) printReport(w *workspace.Workspace, result *validator.Report, f validateFlags) error {
	printer := report.Printer{Out: a.stdout, Workspace: w, Color: console.UsesColor(os.Stdout)}
	if f.diff && f.format != formatText {
		a.printDiff(report.Diffs(result.Diagnostics), f.format)
	}
	switch f.format {
	case formatJSON:
		if console.IsTerminal(os.Stdout) {
			return printJSON(a, result) // which escapes control characters
		}
		return result.WriteJSON(a.stdout)
	case formatSARIF:
		return printJSON(a, printer.SARIF(result.Diagnostics, version()))
	case formatGitHub:
		printer.Annotations(result.Findings)
	default:
		printer.Report(result, f.diff)
	}
	if result.Sites != nil {
		printer.Explanation(result)
	}
	printer.Summary(result)
	return nil
}
