// Package option applies functional options in the same way in every package.
package option

import (
	"errors"
	"fmt"
)

// Func applies one option to a config. Each public Option type wraps a Func in an
// unexported field. given holds the names of the options applied so far.
type Func[Config any] func(config *Config, given map[string]bool) error

// New returns a Func that calls set, and puts the option's name before any error.
// The Func fails if an option of that name has already been applied.
func New[Config any](name string, set func(*Config) error) Func[Config] {
	return func(config *Config, given map[string]bool) error {
		if given[name] {
			return fmt.Errorf("%s is given twice", name)
		}
		given[name] = true
		return Repeatable(name, set)(config, given)
	}
}

// Repeatable is like New, for an option that adds to what earlier ones of its name have set.
func Repeatable[Config any](name string, set func(*Config) error) Func[Config] {
	return func(config *Config, _ map[string]bool) error {
		if err := set(config); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	}
}

// Apply applies the options to config in order. unwrap returns an option's Func.
func Apply[Config, Option any](config *Config, options []Option, unwrap func(Option) Func[Config]) error {
	given := map[string]bool{}
	for _, option := range options {
		set := unwrap(option)
		if set == nil {
			return errors.New("the zero Option is not an option")
		}
		if err := set(config, given); err != nil {
			return err
		}
	}
	return nil
}

// NotNil returns an error if an option's argument is nil.
func NotNil[T comparable](argument T) error {
	var none T
	if argument == none {
		return errors.New("the argument is nil")
	}
	return nil
}
