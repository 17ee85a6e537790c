package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

type validateFlags struct {
	request          validator.Request
	format           format
	strict, dryRun   bool
	since, stdinPath string
	diff             bool
}

func (a *app) validateCommand() *cobra.Command {
	var f validateFlags
	command := &cobra.Command{
		Use:   "validate [PATH...]",
		Short: "Check the local links in files, folders and globs",
		Long: `Check the local links in files, folders and globs (default: the working folder).
A sweep honours .gitignore, and skips dot folders and node_modules. - is stdin.`,
		Example: "  mdpluck validate docs --flavor github\n  mdpluck validate 'notes/**/*.md' --fix --dry-run\n  mdpluck validate --since origin/main --diff",
		RunE: func(command *cobra.Command, args []string) error {
			f.request.WarnStale = command.Flags().Changed("since")
			return a.validate(command.Context(), args, f)
		},
	}
	choiceVar(command, &f.format, "format", "report", formatText, formatJSON, formatGitHub)
	flags := command.Flags()
	flags.BoolVar(&f.strict, "strict", false, "exit 1 on warnings too")
	flags.BoolVar(&f.request.Fix, "fix", false, "repair the links that have one certain answer")
	flags.BoolVar(&f.dryRun, "dry-run", false, "with --fix: print a unified diff, and write nothing")
	flags.StringVar(&f.since, "since", "", "also warn of citations that went stale since a Git `revision`; --fix compares with it, and else with HEAD")
	flags.BoolVar(&f.diff, "diff", false, "with --since: show how the cited text changed")
	flags.StringVar(&f.stdinPath, "stdin-path", "", "the `path` that the text of - would have (default stdin.md)")
	flags.BoolVar(&f.request.NoIgnore, "no-ignore", false, "also sweep what .gitignore excludes")
	return command
}

func (a *app) validate(ctx context.Context, paths []string, f validateFlags) (err error) {
	if f.dryRun && !f.request.Fix {
		return errors.New("--dry-run goes with --fix")
	}
	if f.diff && !f.request.WarnStale {
		return errors.New("--diff goes with --since")
	}
	if len(paths) == 0 && f.stdinPath != "" {
		return errors.New("--stdin-path goes with - as the source")
	}
	if len(paths) > 0 {
		if paths[0], f.request.Content, err = readSource(paths[0], f.stdinPath); err != nil {
			return err
		}
	}
	if f.request.Content != nil && (f.request.Fix || len(paths) > 1) {
		return errors.New("- goes with neither --fix nor other paths")
	}
	w, err := a.open(paths...)
	if err != nil {
		return err
	}
	if f.request.Past, err = past(ctx, w, f); err != nil {
		return err
	}
	f.request.Paths, f.request.FindingsOnly = w.Paths(), f.format != formatJSON && !f.diff
	check := func() (*validator.Report, error) {
		defer progress.stop()
		f.request.Progress = progress.start("Checking links")
		return w.Validator().Validate(ctx, f.request)
	}
	report, err := check()
	if err != nil {
		return err
	}
	var fixErr error
	if f.request.Fix {
		fixErr = a.fix(w, report.Fixes, f)
	}
	if len(report.Fixes) > 0 && !f.dryRun {
		f.request.Fix = false
		if report, err = check(); err != nil {
			return err
		}
	}

	if f.diff {
		a.printChanges(report, f.format)
	}
	switch f.format {
	case formatJSON:
		err = a.printReport(report)
	case formatGitHub:
		a.printAnnotations(w, report.Findings)
		a.printSummary(report)
	default:
		printFindings(a.stdout, w, paletteOf(os.Stdout), report.Findings)
		a.printSummary(report)
	}
	if err = errors.Join(err, fixErr); err == nil && (hasError(report.Findings) || f.strict && len(report.Findings) > 0) {
		return errFindings
	}
	return err
}

// past returns the state to compare with, or nil. A fix can do without.
func past(ctx context.Context, w *workspace.Workspace, f validateFlags) (*validator.Past, error) {
	switch {
	case f.request.WarnStale:
		return w.Past(ctx, f.since)
	case !f.request.Fix:
		return nil, nil
	}
	head, err := w.Past(ctx, "HEAD")
	if errors.Is(err, workspace.ErrNoHistory) {
		return nil, nil
	}
	return head, err
}

// printChanges prints each change once, however many links cite it.
func (a *app) printChanges(report *validator.Report, f format) {
	seen := map[string]bool{}
	for _, link := range report.Links {
		if key := link.Target.Path + "#" + link.Fragment; link.Code == validator.CodeTargetChanged && !seen[key] {
			seen[key] = true
			a.printBeside(link.Diff(), f)
		}
	}
}

func (a *app) printReport(report *validator.Report) error {
	if isTerminal(os.Stdout) {
		return printJSON(a, report)
	}
	return report.WriteJSON(a.stdout)
}

func (a *app) printSummary(report *validator.Report) {
	tally, worst := map[validator.Status]int{}, validator.StatusValid
	for _, finding := range report.Findings {
		tally[finding.Status]++
		if worst != validator.StatusError {
			worst = finding.Status
		}
	}
	outcome := count(tally[validator.StatusError], "error") + ", " + count(tally[validator.StatusWarning], "warning")
	if report.Summary.Unchecked > 0 {
		outcome += fmt.Sprintf(", %d unchecked", report.Summary.Unchecked)
	}
	fmt.Fprintf(a.stdout, "%s in %s: %s\n",
		count(report.Summary.Total, "link"), count(report.Summary.Checked, "file"), paletteOf(os.Stdout).paint(worst, outcome))
}

// printAnnotations prints workflow commands for GitHub Actions.
func (a *app) printAnnotations(w *workspace.Workspace, findings []validator.Finding) {
	escapeProperty := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	for _, f := range findings {
		place := "file=" + escapeProperty.Replace(printable(inWorkflow(w, f.Path)))
		if f.Line > 0 {
			place += fmt.Sprintf(",line=%d,col=%d", f.Line, f.Column+1)
		}
		if f.Suggestion != "" {
			f.Message += " (did you mean " + f.Suggestion + ")"
		}
		fmt.Fprintf(a.stdout, "::%s %s,title=%s::%s\n", f.Status, place, f.Code, strings.ReplaceAll(printable(f.Message), "%", "%25"))
	}
}

// inWorkflow returns a path from the folder at which GitHub starts those of
// annotations, whatever the step's working folder.
func inWorkflow(w *workspace.Workspace, name string) string {
	start, err := filepath.EvalSymlinks(os.Getenv("GITHUB_WORKSPACE"))
	if err == nil {
		start, err = filepath.Rel(start, filepath.Join(w.Root(), name))
	}
	if err != nil {
		return w.Display(name)
	}
	return filepath.ToSlash(start)
}
