package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/extractor/compile"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/validator"
)

func (a *app) exportCommand() *cobra.Command {
	var only string
	command := &cobra.Command{
		Use:   "export OUT [PATH...]",
		Short: "Write portable Markdown for a site generator, without drafts",
		Long: `Write the notes as portable Markdown into the folder OUT, with their front matter
and attachments. Nothing of a draft or an ignored note is written. Run it again to
update OUT: it replaces and withdraws only the files that it wrote.`,
		Example: "  mdpluck export ../site/content\n  mdpluck export out notes --only 'garden AND NOT private'",
		Args:    withUsage(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) (err error) {
			var request render.PagesRequest
			if command.Flags().Changed("only") { // An empty query is an error, and must not mean every note.
				if request.Select, err = compile.Matcher(only); err != nil {
					return err
				}
			}
			return a.export(command.Context(), args[0], args[1:], request)
		},
	}
	command.Flags().StringVar(&only, "only", "", "take only the notes whose tags match this `query`")
	return command
}

func (a *app) export(ctx context.Context, folder string, paths []string, request render.PagesRequest) error {
	w, err := a.open(paths...)
	if err != nil {
		return err
	}
	request.Paths = w.Paths()
	result, err := console.Export(ctx, w, folder, request)
	if result == nil {
		return err
	}
	warn(w, result.Findings)
	console.NoteExport(result)
	isBrokenLink := func(f validator.Finding) bool { return f.Status == validator.StatusError && f.Line > 0 }
	if err == nil && slices.ContainsFunc(result.Findings, isBrokenLink) {
		return errFindings
	}
	return err
}
