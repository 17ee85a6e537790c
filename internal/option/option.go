// Package option applies functional options in the same way in every package.
package option

import (
	"errors"
	"fmt"
)

// Func is the one unexported field of a public Option type. given has the names
// of the options before it.
type Func[Config any] func(config *Config, given map[string]bool) error

// New returns the inside of the option with that name. An option that is given
// twice is an error.
func New[Config any](name string, set func(*Config) error) Func[Config] {
	return func(config *Config, given map[string]bool) error {
		if given[name] {
			return fmt.Errorf("%s is given twice", name)
		}
		given[name] = true
		if err := set(config); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	}
}

// Apply runs the options on config.
func Apply[Config, Option any](config *Config, options []Option, inside func(Option) Func[Config]) error {
	given := map[string]bool{}
	for _, option := range options {
		set := inside(option)
		if set == nil {
			return errors.New("the zero Option is not an option")
		}
		if err := set(config, given); err != nil {
			return err
		}
	}
	return nil
}

// NotNil refuses a nil interface.
func NotNil[T comparable](argument T) error {
	var none T
	if argument == none {
		return errors.New("the argument is nil")
	}
	return nil
}
