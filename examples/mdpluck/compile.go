package main

import (
	"context"
	"errors"
	"fmt"
	"path"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/extractor/compile"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/internal/wire"
)

type compileFlags struct {
	request compile.Request
	format  format
	output  string
	save    bool
}

func (a *app) compileCommand() *cobra.Command {
	var f compileFlags
	command := &cobra.Command{
		Use:   "compile QUERY [PATH...]",
		Short: "Gather the passages that match a tag query",
		Long: `Gather the passages whose tags match QUERY, as their author wrote them.
A query joins tags with AND, OR, NOT and parentheses.`,
		Example: "  mdpluck compile 'work AND NOT private' notes --from 2025-01-01",
		Args:    arguments(cobra.MinimumNArgs(1)),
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
	compiler, err := compile.New(w.FS(), compile.WithFlavor(w.config.flavor), compile.WithRootDir(w.dir))
	if err != nil {
		return err
	}
	out := w.output(f.output)
	if err := out.spare(w, w.inputs); err != nil {
		return err
	}
	if f.save {
		f.request.OutputPath = compile.SavePath(f.request.Query)
	} else if out.path != "" {
		f.request.OutputPath = relative(w.dir, out.path)
	}
	f.request.OutputDir = relative(w.dir, w.cwd)

	f.request.Paths, f.request.Ignore, f.request.Progress = w.inputs, w.config.ignore, progress.start("Compiling")
	result, err := compiler.Compile(ctx, f.request)
	progress.stop()
	if err != nil {
		return err
	}
	w.warn(result.Findings)
	if len(result.Passages) == 0 {
		note("no passage matches %s", f.request.Query)
		return errFindings
	}

	var text string
	if f.format == formatJSON {
		text, err = wire.Indent(result)
		text += "\n"
	} else {
		text = result.Markdown()
	}
	switch {
	case err != nil:
		return err
	case f.save:
		return w.save(f.request.OutputPath, text)
	}
	return a.write(out, text)
}

// save writes a file under the root, and says where.
func (w *workspace) save(name, text string) error {
	err := w.MkdirAll(path.Dir(name), 0o777)
	if err == nil {
		err = replaceFile(w.Root, name, []byte(text))
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", w.display(name), tree.Cause(err))
	}
	note("wrote %s", w.display(name))
	return nil
}
