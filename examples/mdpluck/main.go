// Command mdpluck checks the links of Markdown documents, extracts what they
// cite, and gathers passages by tag or by question.
//
// It is an example of the library's use: it reads flags and .mdpluck.yaml,
// finds the root, calls the library, and prints or writes. Run mdpluck --help.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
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
	// Most runs end before the heap is large enough for collecting to pay. The
	// collector counts this block as live, but its pages are never touched.
	headroom := make([]byte, 8<<20)
	status := run(os.Args[1:])
	runtime.KeepAlive(headroom)
	os.Exit(status)
}

// app is the state of one run.
type app struct {
	stdout   *bufio.Writer
	progress progress
	flavor   flavorFlag
	scope    string
}

func run(args []string) int {
	a := &app{stdout: bufio.NewWriterSize(os.Stdout, 64<<10)}
	go a.exitOnInterrupt()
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
	note("%s", strings.Join(strings.FieldsFunc(err.Error(), func(r rune) bool { return r == '\n' || r == '\t' }), " "))
	return exitFailed
}

// exitOnInterrupt ends the run wherever it is, except in the middle of a write.
func (a *app) exitOnInterrupt() {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	<-interrupts
	writing.Lock()
	a.progress.stop()
	os.Exit(exitInterrupted)
}

// note prints one line on stderr.
func note(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "mdpluck:", printable(fmt.Sprintf(format, args...)))
}

func (a *app) rootCommand() *cobra.Command {
	var showVersion bool
	root := &cobra.Command{
		Use:   "mdpluck",
		Short: "Check Markdown links, and extract exactly what they cite",
		Long: `mdpluck checks the links of Markdown documents, takes exactly the sections,
blocks and lines that they cite, and gathers passages by tag or by question.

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
	root.PersistentFlags().Var(&a.flavor, "flavor", "link rules: mixed, github or obsidian")
	root.PersistentFlags().StringVar(&a.scope, "scope", "",
		"the root `folder`, outside which nothing is read (default: the nearest with .mdpluck.yaml, .obsidian or .git)")
	completeWith(root, "flavor", "mixed", "github", "obsidian")
	root.AddCommand(a.extractCommand(), a.validateCommand(), a.showCommand(), a.outlineCommand(), a.compileCommand(), a.locateCommand())
	return root
}
