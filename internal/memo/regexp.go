package memo

import (
	"regexp"
	"sync"
)

// Regexp returns a regular expression that is compiled on first use, so that a program
// which never needs it does not pay for it at start-up. That use panics if it is malformed.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
