package flavor

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/tree"
)

var gitHub = &Profile{
	Name:    "github",
	Syntax:  scan.Metadata | scan.Math | scan.HTMLHeadings,
	Slugs:   slug.GitHub,
	Anchors: AnchorRule{Find: findID, Spell: spellID, Mistaken: findCertainText, IsTop: isGitHubTop, Lines: true},
	Paths:   filePaths{},
}

// filePaths starts at the linking file's folder, or at the root after "/".
type filePaths struct{}

func (filePaths) Find(_ context.Context, files *tree.Tree, link Lookup) (Landing, error) {
	entry, err := files.Stat(link.FromFolder())
	if err == nil {
		return Landing{Entry: entry}, nil
	}
	if dir, ok := files.AbsentSubmodule(link.FromFolder()); ok {
		return Landing{}, InAbsentSubmodule(dir)
	}
	if strings.HasPrefix(path.Clean(link.Path), "../..") && isRepositoryPage(path.Join(files.FromWorkTree(link.Dir), link.Path)) {
		return Landing{}, Unknowable("It leads to one of the repository's own pages on GitHub")
	}
	return Landing{}, err
}

// InAbsentSubmodule excuses a link into a submodule that has no files here.
func InAbsentSubmodule(dir string) Unknowable {
	return Unknowable("It leads into the submodule " + dir + ", which is not checked out")
}

// isRepositoryPage reports whether a path from the top of a repository climbs out
// of /blob/BRANCH/, and no further, to a page that github.com has there.
func isRepositoryPage(name string) bool {
	rest, ok := strings.CutPrefix(name+"/", "../../")
	page, _, _ := strings.Cut(rest, "/")
	return ok && slices.Contains([]string{
		"", "actions", "activity", "archive", "blame", "blob", "branches", "commit", "commits", "community", "compare",
		"contribute", "contributors", "deployments", "discussions", "edit", "fork", "forks", "generate", "graphs", "issues", "labels",
		"milestone", "milestones", "network", "packages", "pkgs", "projects", "pull", "pulls", "pulse", "raw", "releases", "search",
		"security", "settings", "stargazers", "tags", "tree", "watchers", "wiki", "workflows",
	}, page)
}

func (filePaths) Spell(link Lookup, target tree.Entry, manner Manner) string {
	return styleOf(link, target, manner, false).spell(link, target.Path)
}

func (filePaths) ByName(scan.LinkKind) bool { return false }

// findID also knows the prefix that GitHub adds to every id in a page.
func findID(table *anchor.Table, fragment string, _ scan.LinkKind) (int, bool) {
	if i, ok := table.First(fragment, anchor.ByID, anchor.ByFoldedID); ok {
		return i, true
	}
	return table.First(strings.TrimPrefix(fragment, "user-content-"), anchor.ByID, anchor.ByFoldedID)
}

// findHeadingID is like findID, and takes only a Markdown heading.
func findHeadingID(table *anchor.Table, fragment string, kind scan.LinkKind) (int, bool) {
	i, ok := findID(table, fragment, kind)
	return i, ok && table.Anchors[i].Kind == scan.HeadingAnchor
}

func spellID(table *anchor.Table, i int, _ scan.LinkKind) string {
	switch a := &table.Anchors[i]; a.Kind {
	case scan.BlockAnchor:
		return "^" + a.Name
	case scan.HTMLAnchor:
		return table.Name(i)
	default:
		return cmp.Or(a.ID, table.Slugs()[i])
	}
}

func isGitHubTop(fragment string) bool {
	return strings.EqualFold(fragment, "top") || fragment == "readme"
}
