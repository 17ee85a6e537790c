package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/extractor/compile"
	"github.com/mdpluck/mdpluck/extractor/workspace"
)

type compileFlags struct {
	request             compile.Request
	format              format
	output              string
	save, force, strict bool
}

func (a *app) compileCommand() *cobra.Command {
	var f compileFlags
	command := &cobra.Command{
		Use:   "compile QUERY [PATH...]",
		Short: "Gather the passages that match a tag query",
		Long: `Gather the passages whose tags match QUERY, as their author wrote them.
A query joins tags with AND, OR, NOT and parentheses.`,
		Example: "  mdpluck compile 'work AND NOT private' notes --from 2025-01-01",
		Args:    withUsage(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			f.request.Query = args[0]
			return a.compile(command.Context(), args[1:], f)
		},
	}
	choiceVar(command, &f.format, "format", "output", formatMarkdown, formatJSON)
	choiceVar(command, &f.request.Group, "group", "order and head passages by", compile.GroupDate, compile.GroupFile)
	flags := command.Flags()
	flags.Var(day{&f.request.From}, "from", "take notes from this day on")
	flags.Var(day{&f.request.To}, "to", "take notes up to this day")
	flags.BoolVar(&f.request.IncludeContext, "include-context", false, "also copy the headings above each passage")
	flags.BoolVar(&f.request.NoIgnore, "no-ignore", false, "also sweep what .gitignore excludes")
	flags.StringVarP(&f.output, "output", "o", "", "write to this `file`, which is never read as input")
	flags.BoolVar(&f.save, "save", false, "write .compilations/<query>.md under the root")
	flags.BoolVar(&f.force, "force", false, "let -o replace a Markdown file that is not an earlier compilation")
	flags.BoolVar(&f.strict, "strict", false, "exit 1 if any note could not be read")
	return command
}

func (a *app) compile(ctx context.Context, paths []string, f compileFlags) error {
	if f.save && (f.output != "" || f.format != formatMarkdown) {
		return errors.New("--save writes Markdown to a place of its own: it goes with neither -o nor --format json")
	}
	w, err := a.open(paths...)
	if err != nil {
		return err
	}
	compiler, err := compile.FromSnapshot(w.Validator().Snapshot())
	if err != nil {
		return err
	}
	out := output(w, f.output)
	if f.save {
		out = w.OutputInRoot(compile.SavePath(f.request.Query))
	}
	if out != nil {
		f.request.OutputPath = out.Path
		out.Sources = w.Paths()
		if !f.force {
			out.IsEarlierResult = compile.IsCompilation
		}
		if err := out.Check(); err != nil {
			return err
		}
	}

	f.request.Paths = w.Paths()
	f.request.OutputDir = w.FromRoot(".")
	f.request.Progress = console.StartProgress("Compiling")
	result, err := compiler.Compile(ctx, f.request)
	console.StopProgress()
	if err != nil {
		return err
	}
	warn(w, result.Findings)
	if len(result.Passages) == 0 {
		console.Note("no passage matches %s", f.request.Query)
		return errFindings
	}
	if err := a.writeCompilation(ctx, out, result, f.format); err != nil {
		return err
	}
	if f.save {
		console.Note("wrote %s", w.Display(out.Path))
	}
	if f.strict && hasError(result.Findings) {
		return errFindings
	}
	return nil
}

func (a *app) writeCompilation(ctx context.Context, out *workspace.Output, result *compile.Result, f format) error {
	if f != formatJSON {
		return a.write(ctx, out, result.Markdown())
	}
	text, err := indentJSON(result)
	if err != nil {
		return err
	}
	return a.write(ctx, out, text)
}
