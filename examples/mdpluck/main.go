// Command mdpluck checks the links of Markdown documents, extracts what they
// cite, and gathers passages by tag or by question.
//
// It is an example of the library's use, and holds only flags, calls and printing.
// Whatever another program might want too is in the library, chiefly in package
// workspace. Run mdpluck --help.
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

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor/workspace"
)

// The exit statuses. After an interrupt it is console.ExitInterrupted.
const (
	exitDone     = 0
	exitFindings = 1
	exitFailed   = 2
)

// errFindings makes a run exit with status 1 and no message, once its findings are printed.
var errFindings = errors.New("findings")

func main() {
	ballast := tuneGarbageCollector()
	status := run(os.Args[1:])
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

// tuneGarbageCollector puts off the first collection until the heap has about 6 MB, since most
// runs end sooner. From then on garbage may grow to 2 MB and 35% of what is live, which keeps the
// peak of memory below that of Go's default. A user's own settings win.
//
// The caller must keep the ballast alive. It counts as live memory, and so puts off collections
// while the heap is small. It is never touched, so it takes no real memory.
func tuneGarbageCollector() (ballast []byte) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	// A limit times the first collection, since by a percentage the ballast alone would start it.
	debug.SetGCPercent(-1)
	noLimit := debug.SetMemoryLimit(21 << 20)
	ballast = make([]byte, 5<<20)
	// The cleanup of an object that nothing refers to runs after the first collection.
	runtime.AddCleanup(new(*int), func(limit int64) {
		debug.SetGCPercent(35)
		debug.SetMemoryLimit(limit)
	}, noLimit)
	return ballast
}

// app has what all commands share: stdout, and the global flags.
type app struct {
	stdout      *bufio.Writer
	flavor      flavorFlag
	scope       string
	citePaths   bool
	hidden      bool
	ownURLs     bool
	globalFlags interface {
		Changed(name string) bool
		Set(name, value string) error
	}
}

// run runs a command line, and returns the exit status.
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
	console.Note("%s", explain(err))
	return exitFailed
}

// explain puts an error on one line, and names the flag that bears on it.
func explain(err error) string {
	message := wording.Error(err)
	switch {
	case errors.Is(err, workspace.ErrNotEarlierResult):
		return message + ": choose another name, or give --force"
	case errors.Is(err, workspace.ErrExportConflict):
		return message + ": move or delete such a file, and export again"
	case errors.Is(err, workspace.ErrSeparateRoots):
		return message + ": run once for each, or give --scope"
	}
	return message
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
	flags := root.PersistentFlags()
	generators := []string{"mkdocs", "docusaurus", "hugo", "mdbook", "vitepress", "jekyll", "starlight", "mintlify"}
	flags.Var(&a.flavor, "flavor",
		"link rules: mixed, github or obsidian; for a site "+strings.Join(generators, ", "))
	flags.StringVar(&a.scope, "scope", "",
		"the root `folder`, outside which nothing is read (default: the nearest with .mdpluck.yaml, .obsidian or .git)")
	flags.BoolVar(&a.citePaths, "cite-paths", false,
		"take paths in code spans, such as a.go:10-20, and in [Source: ...] for links")
	flags.BoolVar(&a.hidden, "hidden", false,
		"also sweep the root's own dot folders, such as .github and .kiro, as locate and mcp do by default")
	flags.BoolVar(&a.ownURLs, "own-urls", false,
		"take full addresses of this repository's files and of its site for local links; nothing is fetched")
	a.globalFlags = flags
	completeWith(root, "flavor", append([]string{"mixed", "github", "obsidian"}, generators...)...)
	addGroup(root, "Check links:", a.validateCommand(), a.refsCommand(), a.lspCommand())
	addGroup(root, "Take passages:",
		a.extractCommand(), a.showCommand(), a.outlineCommand(), a.compileCommand(), a.locateCommand(),
		a.chunkCommand(), a.mcpCommand())
	addGroup(root, "Change files:", a.moveCommand(), a.renameCommand(), a.syncCommand())
	addGroup(root, "Publish:", a.exportCommand())
	return root
}

// addGroup adds commands that the help lists under one title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}
