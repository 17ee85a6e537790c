package validator

import (
	"errors"
	"maps"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/ownurl"
	"github.com/mdpluck/mdpluck/internal/option"
)

// WithOwnURLs says whether the tree's own addresses are links like any other, bare ones too.
// These are the full addresses that lead back to its files: on the default branch of its
// repository at github.com, on one of its sites, or below a prefix of [WithRemap]. Nothing is
// fetched. A plan keeps their form, and a fault in a site's address is only a warning.
//
// If it is off, they stay external, and [Snapshot.Plan] names those that a move breaks.
func WithOwnURLs(on bool) Option {
	return Option{option.New("WithOwnURLs", func(c *config) error {
		c.OwnURLs = on
		return nil
	})}
}

// WithRemap gives [WithOwnURLs] more prefixes, such as "https://git.example.org/shed/-/blob/main/".
// Each stands for a folder from the root, and the rest of an address is a path in that folder.
// The longest prefix wins, even over the addresses of a repository or a site.
func WithRemap(folders map[string]string) Option {
	return Option{option.New("WithRemap", func(c *config) error {
		for _, prefix := range slices.Sorted(maps.Keys(folders)) {
			remap, err := ownurl.NewRemap(prefix, folders[prefix])
			if err != nil {
				return err
			}
			c.Addresses.Remaps = append(c.Addresses.Remaps, remap)
		}
		return nil
	})}
}

// Repository is a repository on github.com that holds a tree's files.
type Repository struct {
	// Name is "owner/name", in any letter case.
	Name string
	// Branch is the default branch. If it is empty, both "main" and "master" count.
	Branch string
	// Folder, if not empty, is the root's path from the top of the repository.
	Folder string
}

// WithRepositories tells [WithOwnURLs] the repositories of the tree, such as a fork and its
// original. Package workspace asks Git. Without it, only a site's config can name one.
//
// find is given "." for the root, or else the folder of a nested repository. It is called only
// once an address on github.com has been met, and perhaps from several goroutines.
func WithRepositories(find func(dir string) []Repository) Option {
	return Option{option.New("WithRepositories", func(c *config) error {
		if find == nil {
			return errors.New("the function is nil")
		}
		c.Addresses.Repositories = func(dir string) (found []ownurl.Repository) {
			for _, repository := range find(dir) {
				found = append(found, ownurl.Repository(repository))
			}
			return found
		}
		return nil
	})}
}
