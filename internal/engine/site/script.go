package site

import (
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
)

// Setting returns the value at a dotted path in a config that is a script. If code
// computes it, or one of its items, it is noted as [Site.NotUnderstood] for the aspects.
func (s *Site) Setting(config *data.Value, name string, aspects ...Aspect) *data.Value {
	value := config.Lookup(strings.Split(name, ".")...)
	if value.HasCode() {
		s.NotUnderstood(name, aspects...)
	}
	return value
}

// CodeMentions reports whether a plugin or a hook is code of the site's own, in a
// file that contains any of the words. The value is a function, or the path of a module.
func (s *Site) CodeMentions(code *data.Value, words ...string) bool {
	if code.IsFunction() {
		return s.Mentions(code.Module, words...)
	}
	if !strings.HasPrefix(code.String(), ".") {
		return false
	}
	_, text, _ := s.loadModule(path.Join(s.Dir(), "config"), code.String())
	return ContainsAny(text, words...)
}
