package vitepress

import (
	"strconv"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
)

// version is a span of releases that treat links alike. Later ones are greater.
type version uint8

const (
	// unknownVersion is read as version1.
	unknownVersion version = iota
	version1
	// slugsFragments starts with 2.0. The fragment of a link is made a slug, as a heading is.
	slugsFragments
	// rebasesIncludes starts with 2.0.0-alpha.19. It also brought footnotes.
	rebasesIncludes
)

// readVersion returns the version that the nearest package.json with VitePress asks for.
// Without one, it is version1.
func readVersion(s *site.Site) version {
	if wanted, ok := s.Dependency("vitepress"); ok {
		return parseVersion(wanted)
	}
	return version1
}

var versionRange = memo.Regexp(`^[~^=>v ]*(\d+)(?:\.0\.0-alpha\.(\d+))?`)

// parseVersion returns the least version of a range such as "^2.0.0-alpha.12".
func parseVersion(wanted string) version {
	if wanted == "next" {
		return rebasesIncludes
	}
	parts := versionRange().FindStringSubmatch(wanted)
	if parts == nil {
		return unknownVersion
	}
	major, _ := strconv.Atoi(parts[1])
	alpha, err := strconv.Atoi(parts[2])
	switch {
	case major < 2:
		return version1
	case major == 2 && err == nil && alpha < 19:
		return slugsFragments
	}
	return rebasesIncludes
}
