package extractor

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
)

// Reference names a file, or with a fragment a part of one. In a request the path is
// from the root.
type Reference struct {
	Path, Fragment string
}

var withLines = memo.Regexp(`^([^#]+?):(\d+)(?:-(\d+)|:\d+)?$`)

// ParseReference reads what a user types: FILE, FILE#ANCHOR, FILE:10 or FILE:10-20. Both
// names and anchors can hold a "#", so it splits at the first that follows a name
// which isFile accepts, and else at the first.
func ParseReference(text string, isFile func(name string) bool) Reference {
	for at, c := range text + "#" {
		if c == '#' && isFile(text[:at]) {
			return Reference{text[:at], strings.TrimPrefix(text[at:], "#")}
		}
	}
	if parts := withLines().FindStringSubmatch(text); parts != nil {
		return Reference{parts[1], strings.TrimSuffix("L"+parts[2]+"-L"+parts[3], "-L")}
	}
	name, fragment, _ := strings.Cut(text, "#")
	return Reference{name, fragment}
}
