package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor/quote"
	"github.com/mdpluck/mdpluck/extractor/workspace"
)

func (a *app) syncCommand() *cobra.Command {
	var request quote.Request
	var check bool
	var since string
	command := &cobra.Command{
		Use:   "sync [PATH...]",
		Short: "Make quoted code and sections equal to their sources",
		Long: `Make each quote equal to its source. A quote is a link with <!-- sync --> after
it. Code goes in the fence below the link, and Markdown before <!-- /sync -->.`,
		Example: "  mdpluck sync README.md\n  mdpluck sync docs --check",
		RunE: func(command *cobra.Command, args []string) error {
			return a.sync(command.Context(), args, request, since, check)
		},
	}
	command.Flags().BoolVar(&check, "check", false, "write nothing: print a diff, and exit 1 if a quote is stale")
	command.Flags().StringVar(&since, "since", "", "follow cited lines from this Git `revision` (default HEAD)")
	command.Flags().BoolVar(&request.NoIgnore, "no-ignore", false,
		"also sweep what .gitignore excludes, and quote likely secrets")
	return command
}

func (a *app) sync(ctx context.Context, paths []string, request quote.Request, since string, check bool) error {
	w, err := a.openToWrite(ctx, check, paths...)
	if err != nil {
		return err
	}
	request.Paths = w.Paths()
	if request.Past, err = pastForWrites(ctx, w, since); err != nil {
		return err
	}
	result, err := quote.Sync(ctx, w.Validator().Snapshot(), request)
	if err != nil {
		return err
	}
	for i, finding := range result.Findings {
		if slices.Contains(result.Secrets, finding) {
			result.Findings[i].Message += " (--no-ignore allows it)"
		}
	}
	warn(w, result.Findings)
	var synced *workspace.FixResult
	err = console.WriteSafely(ctx, func(ctx context.Context) (err error) {
		synced, err = w.ApplyFixes(ctx, result.Fixes, workspace.FixOptions{DryRun: check, Together: result.Together})
		console.SetFixed(synced, check, err)
		return err
	})
	err = errors.Join(err, a.printFixes(synced, "not synced", formatText))
	state := "updated"
	if check {
		state = "stale"
	}
	isSynced := map[string]bool{}
	for _, name := range synced.Paths {
		isSynced[name] = true
	}
	updates := slices.DeleteFunc(result.Updates, func(u quote.Update) bool { return !isSynced[u.Path] })
	for _, update := range updates {
		noteUpdate(w, update)
	}
	console.Note("%s: %d %s", wording.Count(result.Quotes, "quote"), len(updates), state)
	staleRemain := len(synced.Errors) > 0 || check && len(result.Fixes) > 0
	if err == nil && (staleRemain || hasError(result.Findings)) {
		return errFindings
	}
	return err
}

// noteUpdate says what a quote's new text takes away, and where its link now leads.
func noteUpdate(w *workspace.Workspace, u quote.Update) {
	if u.Destination != "" {
		console.Note("%s:%d: the link follows its target to %s", w.Display(u.Path), u.Line, u.Destination)
	}
	if u.Removed > 0 {
		console.Note("%s:%d: the quote loses %s", w.Display(u.Path), u.Line, wording.Count(u.Removed, "line"))
	}
}
