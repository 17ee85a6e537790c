package ownurl

import (
	"fmt"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Remap is a user's word that the addresses below a prefix are the files in a folder.
type Remap struct {
	host, path string // of the prefix; the path is decoded
	dir        string
}

// NewRemap checks a prefix, and a folder from the root.
func NewRemap(prefix, folder string) (Remap, error) {
	a, ok := parse(prefix)
	dir := path.Clean(folder)
	switch {
	case !ok || strings.ContainsAny(prefix, " \u00A0"):
		return Remap{}, fmt.Errorf("the prefix %q is no address, such as https://example.org/files/", prefix)
	case strings.ContainsAny(prefix, "?#*"):
		return Remap{}, fmt.Errorf("the prefix %q must be the plain start of an address, with no ?, # or *", prefix)
	case folder == "":
		return Remap{}, fmt.Errorf(`the prefix %q needs a folder; the root is "."`, prefix)
	case strings.Contains(folder, `\`):
		return Remap{}, fmt.Errorf(`the folder %s needs / between its steps, not \`, folder)
	case tree.Escapes(dir) || scan.IsExternal(folder) || scan.HasDrive(folder):
		return Remap{}, fmt.Errorf("the folder %q must be a path from the root, and inside it", folder)
	}
	return Remap{host: a.host, path: decode(a.rest, scan.MarkdownLink), dir: dir}, nil
}

// remapped returns the longest of some prefixes that an address has, or nil.
func (a address) remapped(remaps []Remap) (longest *Prefix) {
	for _, remap := range remaps {
		if a.host != remap.host {
			continue
		}
		matched, ok := a.after(remap.path)
		if ok && (longest == nil || len(matched.prefix) > len(longest.written)) {
			longest = &Prefix{written: matched.prefix, dir: remap.dir, IsOnGitHub: isGitHubHost(a.host)}
		}
	}
	return longest
}
