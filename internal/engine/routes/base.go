package routes

import (
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
)

// isBase reports whether a step is one under which such a site is often served.
func (s *Site) isBase(step string) bool {
	step = strings.ToLower(step)
	isOwnFolder := slices.Contains(strings.Split(strings.ToLower(s.Dir), "/"), step)
	return isDocsFolder(step) || isEdition(step) || isOwnFolder ||
		slices.Contains([]string{"blog", "guide", s.projectName()}, step)
}

// packageName matches the name in a package.json, less its scope and an ending such as "-docs".
var packageName = memo.Regexp(`"name"\s*:\s*"(?:@[\w.-]+/)?([\w.-]+?)(?:-(?:monorepo|root|docs|website|site))?"`)

// projectName returns what the package at the top of the site's repository is called, or "".
func (s *Site) projectName() string {
	name, _ := s.project.Get(func() (string, error) {
		if file, _, err := s.files.BorrowUnguarded(path.Join(s.files.Top(s.Dir), "package.json")); err == nil {
			if found := packageName().FindStringSubmatch(file.Text); found != nil {
				return strings.ToLower(strings.Clone(found[1])), nil
			}
		}
		return "", nil
	})
	return name
}
