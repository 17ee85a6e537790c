package ownurl

import (
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
)

// Repository is validator.Repository, which has the contract.
type Repository struct {
	Name, Branch, Folder string
}

// repositoryURL matches what Git can clone from github.com, and any page of a repository there.
// People name a second SSH key by a host such as "github.com-work".
var repositoryURL = memo.Regexp(`(?i)^(?:[a-z+]+://)?(?:[^/]*@)?(?:www\.|ssh\.)?github\.com(?:-[\w-]+)?` +
	`(?::\d+/|:/?|/)([\w.-]+/[\w.-]+)(?:/|$)`)

// RepositoryName returns the "owner/name" in the URL of a repository on github.com, or "" for
// any other URL. It never returns a part of the URL's user or password.
func RepositoryName(url string) string {
	match := repositoryURL().FindStringSubmatch(url)
	if match == nil {
		return ""
	}
	return strings.TrimSuffix(match[1], ".git")
}

// MayBeFork reports whether two repositories have the same name, whoever owns them.
func MayBeFork(a, b string) bool { return strings.EqualFold(path.Base(a), path.Base(b)) }

const gitHubHost = "github.com"

func isRawHost(host string) bool {
	return host == "raw.githubusercontent.com" || host == "raw.github.com"
}

func isGitHubHost(host string) bool { return host == gitHubHost || isRawHost(host) }

// prefixIn returns the prefix of an address that shows a file on a repository's default
// branch, or nil. The repository's folder is dir.
func (a address) prefixIn(r Repository, dir string) *Prefix {
	a, ok := a.afterAnyCase(r.Name)
	isRaw := isRawHost(a.host)
	if ok && !isRaw {
		a, ok = a.afterOneOf("blob", "tree", "raw")
		isRaw = strings.HasSuffix(a.prefix, "/raw")
	}
	if !ok {
		return nil
	}
	branches := []string{r.Branch}
	if r.Branch == "" {
		branches = []string{"main", "master"}
	}
	for _, branch := range slices.Clone(branches) {
		branches = append(branches, "refs/heads/"+branch)
	}
	if a, ok = a.afterOneOf(append(branches, "HEAD")...); !ok {
		return nil
	}
	if a, ok = a.after(r.Folder); !ok { // It leads above the root.
		return nil
	}
	return &Prefix{written: a.prefix, dir: dir, IsOnGitHub: true, isRaw: isRaw}
}

func (a address) afterOneOf(names ...string) (address, bool) {
	for _, name := range names {
		if next, ok := a.after(name); ok {
			return next, true
		}
	}
	return a, false
}
