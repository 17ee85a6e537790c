// Package option applies functional options in the same way in every package.
package option

import (
	"errors"
	"fmt"

	"github.com/mdpluck/mdpluck/internal/private"
)

// Setter is what a public Option type holds.
type Setter[Config any] struct {
	name string
	set  func(*Config) error
}

// New returns the inside of the option with that name.
func New[Config any](name string, set func(*Config) error) private.Box[Setter[Config]] {
	return private.Wrap(Setter[Config]{name, set})
}

// Apply runs the options on config. An option that is given twice is an error.
func Apply[Config any, Option private.Holder[Setter[Config]]](config *Config, options []Option) error {
	given := map[string]bool{}
	for _, option := range options {
		setter := private.Unwrap[Setter[Config]](option)
		switch {
		case setter.set == nil:
			return errors.New("the zero Option is not an option")
		case given[setter.name]:
			return fmt.Errorf("%s is given twice", setter.name)
		}
		given[setter.name] = true
		if err := setter.set(config); err != nil {
			return fmt.Errorf("%s: %w", setter.name, err)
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
