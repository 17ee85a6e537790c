package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/parser"
)

// flavorFlag is a flag that takes the name of a flavour.
type flavorFlag struct{ parser.Flavor }

func (f *flavorFlag) Type() string          { return "name" }
func (f *flavorFlag) Set(name string) error { return f.UnmarshalText([]byte(name)) }

// choice is a flag that takes one of a few names.
type choice[T ~string] struct {
	value *T
	names []string
}

// choiceVar adds a choice flag to a command. The first name is the default.
func choiceVar[T ~string](command *cobra.Command, value *T, flag, usage string, names ...T) {
	c := choice[T]{value: value}
	for _, name := range names {
		c.names = append(c.names, string(name))
	}
	*value = names[0]
	command.Flags().Var(c, flag, usage+": "+strings.Join(c.names, ", "))
	completeWith(command, flag, c.names...)
}

func (c choice[T]) Type() string   { return "name" }
func (c choice[T]) String() string { return string(*c.value) }

func (c choice[T]) Set(name string) error {
	if !slices.Contains(c.names, name) {
		return fmt.Errorf("want one of %s", strings.Join(c.names, ", "))
	}
	*c.value = T(name)
	return nil
}

// completeWith makes a shell offer the names as a flag's values.
func completeWith(command *cobra.Command, flag string, names ...string) {
	complete := cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, complete))
}

// positive is a flag that takes a number from 1 up.
type positive struct{ value *int }

func (p positive) Type() string   { return "N" }
func (p positive) String() string { return strconv.Itoa(*p.value) }

func (p positive) Set(digits string) (err error) {
	if *p.value, err = strconv.Atoi(digits); err != nil || *p.value < 1 {
		return errors.New("want a whole number from 1 up")
	}
	return nil
}

// words is a flag that takes words, and may be repeated.
type words struct{ value *string }

func (w words) Type() string   { return "words" }
func (w words) String() string { return *w.value }

func (w words) Set(more string) error {
	*w.value = strings.TrimSpace(*w.value + " " + more)
	return nil
}

// day is a flag that takes an ISO date.
type day struct{ value *time.Time }

func (d day) Type() string   { return "date" }
func (d day) String() string { return "" }

func (d day) Set(date string) (err error) {
	if *d.value, err = time.Parse(time.DateOnly, date); err != nil {
		return errors.New("want a date such as 2025-01-15")
	}
	return nil
}

// format is a form of output that the CLI prints itself.
type format string

const (
	formatText     format = "text"
	formatJSON     format = "json"
	formatGitHub   format = "github"
	formatSARIF    format = "sarif"
	formatMarkdown format = "markdown"
)

// withUsage makes a check on the number of arguments fail with the command's usage line.
func withUsage(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if check(command, args) != nil {
			return fmt.Errorf("%s given; usage: %s", wording.Count(len(args), "argument"), command.UseLine())
		}
		return nil
	}
}
