// Command mdpluck checks the links of Markdown documents, extracts what they
// cite, and gathers passages by tag or by question.
//
// It is an example of the library's use: flags in, and text out. All that a
// program might want too is in the library, chiefly in package workspace. Run
// mdpluck --help.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

// The exit statuses.
const (
	exitDone        = 0
	exitFindings    = 1
	exitFailed      = 2
	exitInterrupted = 130
)

// errFindings ends a command that has said all there is to say with status 1.
var errFindings = errors.New("findings")

func main() {
	paceCollector()
	os.Exit(run(os.Args[1:]))
}

// paceCollector puts off the first collection until 22 MB are in use: most runs
// end sooner. After that a brisk pace keeps the peak low.
func paceCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	runtime.AddCleanup(new(*int), func(noLimit int64) {
		debug.SetGCPercent(75)
		debug.SetMemoryLimit(noLimit)
	}, debug.SetMemoryLimit(22<<20))
}

// app is the state of one run.
type app struct {
	stdout    *bufio.Writer
	flavor    flavorFlag
	scope     string
	citePaths bool
	flags     interface{ Changed(name string) bool }
}

func run(args []string) int {
	a := &app{stdout: bufio.NewWriterSize(os.Stdout, 64<<10)}
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetOut(a.stdout)
	err := root.Execute()
	if flushErr := a.stdout.Flush(); flushErr != nil {
		err = flushErr
	}
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errFindings):
		return exitFindings
	}
	note("%s", explain(err))
	return exitFailed
}

// explain puts an error on one line, in the CLI's words.
func explain(err error) string {
	message := err.Error()
	if missing, ok := errors.AsType[*validator.AnchorError](err); ok && missing.Suggestion != "" {
		message += ": did you mean #" + missing.Suggestion
	}
	switch {
	case errors.Is(err, workspace.ErrNotEarlierResult):
		message += ": choose another name, or give --force"
	case errors.Is(err, workspace.ErrSeparateRoots):
		message += ": run once for each, or give --scope"
	case errors.Is(err, render.ErrInlineBudget):
		message += " (--max-tokens)"
	case errors.Is(err, render.ErrNoBudget):
		message = "--query needs --max-tokens"
	}
	return strings.Join(strings.FieldsFunc(message, func(r rune) bool { return r == '\n' || r == '\t' }), " ")
}

// note prints one line on stderr.
func note(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "mdpluck:", printable(fmt.Sprintf(format, args...)))
}

func (a *app) rootCommand() *cobra.Command {
	var showVersion bool
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "mdpluck",
		Short: "Check Markdown links, and extract exactly what they cite",
		Long: `mdpluck checks the links of Markdown documents, takes exactly the sections,
blocks, lines and code that they cite, and keeps them right as the tree changes.
It also gathers passages by tag or by question.

Exit status: 0 done; 1 broken links, or nothing found; 2 wrong usage, or the
job could not be done.`,
		Example:       "  mdpluck extract plan.md --format markdown\n  mdpluck validate docs",
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE: func(*cobra.Command, []string) error {
			if !showVersion {
				return errors.New("no command given: see mdpluck --help")
			}
			fmt.Fprintln(a.stdout, "mdpluck", version())
			return nil
		},
	}
	root.Flags().BoolVar(&showVersion, "version", false, "print which build this is")
	root.PersistentFlags().Var(&a.flavor, "flavor",
		"link rules: mixed, github or obsidian; for a site mkdocs, docusaurus, hugo, mdbook or vitepress")
	root.PersistentFlags().StringVar(&a.scope, "scope", "",
		"the root `folder`, outside which nothing is read (default: the nearest with .mdpluck.yaml, .obsidian or .git)")
	root.PersistentFlags().BoolVar(&a.citePaths, "cite-paths", false, "take a code span that names a file, such as src/a.go:10-20, for a link")
	a.flags = root.PersistentFlags()
	completeWith(root, "flavor", "mixed", "github", "obsidian", "mkdocs", "docusaurus", "hugo", "mdbook", "vitepress")
	addGroup(root, "Check links:", a.validateCommand(), a.refsCommand())
	addGroup(root, "Take passages:", a.extractCommand(), a.showCommand(), a.outlineCommand(), a.compileCommand(), a.locateCommand(), a.serveCommand())
	addGroup(root, "Change files:", a.moveCommand(), a.renameCommand(), a.syncCommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}
