package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

const dryRunUsage = "print the moves and a unified diff, and change nothing"

func (a *app) moveCommand() *cobra.Command {
	var dryRun bool
	var request validator.PlanRequest
	command := &cobra.Command{
		Use:     "mv OLD... NEW",
		Short:   "Move files or folders, and keep every link citing what it does",
		Example: "  mdpluck mv setup.md guide/install.md\n  mdpluck mv drafts/*.md notes --dry-run",
		Args:    withUsage(cobra.MinimumNArgs(2)),
		RunE: func(command *cobra.Command, args []string) error {
			from, to := args[:len(args)-1], args[len(args)-1]
			w, err := a.openToWrite(command.Context(), dryRun, from...)
			if err != nil {
				return err
			}
			request.Moves = w.MovesFor(from, to)
			return a.carryOut(command.Context(), w, request, dryRun)
		},
	}
	command.Flags().BoolVar(&request.Redirect, "redirect", false, "keep each page's old URL alive on its site")
	command.Flags().BoolVar(&dryRun, "dry-run", false, dryRunUsage)
	return command
}

func (a *app) renameCommand() *cobra.Command {
	var dryRun, relabel bool
	command := &cobra.Command{
		Use:     "rename FILE#ANCHOR TEXT",
		Short:   "Change a heading's text or a block's id, and the links to it",
		Example: "  mdpluck rename guide.md#setup 'First steps'\n  mdpluck rename 'Beans.md#^a1' care",
		Args:    withUsage(cobra.ExactArgs(2)),
		RunE: func(command *cobra.Command, args []string) error {
			files, fragments := splitReferences(args[0])
			w, err := a.openToWrite(command.Context(), dryRun, files...)
			if err != nil {
				return err
			}
			rename := validator.Rename{Path: w.Paths()[0], Fragment: fragments[0], Text: args[1], Relabel: relabel}
			return a.carryOut(command.Context(), w, validator.PlanRequest{Rename: rename}, dryRun)
		},
	}
	command.Flags().BoolVar(&relabel, "relabel", false, "also change the text of links that bear the old title")
	command.Flags().BoolVar(&dryRun, "dry-run", false, dryRunUsage)
	return command
}

// carryOut plans a change and makes it, or in a dry run prints the plan.
func (a *app) carryOut(ctx context.Context, w *workspace.Workspace, request validator.PlanRequest, dryRun bool) error {
	request.FindLeftovers = true
	plan, err := w.Validator().Snapshot().Plan(ctx, request)
	if err != nil {
		return err
	}
	warn(w, plan.Findings)
	if dryRun {
		noteURLs(plan)
		return a.printPlan(w, plan)
	}
	if err := console.ApplyPlan(ctx, w, plan); err != nil {
		return err
	}
	noteURLs(plan)
	edits := 0
	for _, fix := range plan.Fixes {
		edits += len(fix.Edits)
	}
	console.Note("made %s, and %s in %s",
		wording.Count(len(plan.Moves), "move"), wording.Count(edits, "edit"), wording.Count(len(plan.Fixes), "file"))
	return nil
}

func noteURLs(plan *validator.Plan) {
	for _, url := range plan.URLs {
		console.Note("%s", wording.URLChange(url))
	}
}

func (a *app) printPlan(w *workspace.Workspace, plan *validator.Plan) error {
	for _, move := range plan.Moves {
		fmt.Fprintln(a.stdout, wording.Printable("move "+w.Display(move.From)+" -> "+w.Display(move.To)))
	}
	for _, fix := range plan.Fixes {
		diff, err := w.DiffFix(fix)
		if err != nil {
			return err
		}
		a.print(diff)
	}
	return nil
}
