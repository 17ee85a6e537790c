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

// GitHub reads files as github.com shows them. A link is a path, and a fragment is a
// heading's slug, an HTML id or a range of lines.
var GitHub = &Profile{
	Syntax:  scan.GitHubSyntax,
	Slugs:   slug.GitHub,
	Anchors: AnchorRule{Find: findID, Spell: spellID, Mistaken: findCertainText, IsTop: isGitHubTop, Lines: true},
	Paths:   filePaths{},
}

// filePaths is GitHub's rule: a path starts at the linking file's folder, or at the
// top of the repository if it starts with "/".
type filePaths struct{}

func (filePaths) Find(_ context.Context, files *tree.Tree, link Lookup) (Landing, error) {
	entry, err := files.Stat(link.FromFolder())
	if err == nil {
		return Landing{Entry: entry}, nil
	}
	if dir, ok := files.AbsentSubmodule(link.FromFolder()); ok {
		return Landing{}, InAbsentSubmodule(dir)
	}
	if leadsToRepositoryPage(files, link) {
		return Landing{}, Unknowable("It leads to one of the repository's own pages on GitHub")
	}
	if leadsToBranch(files, link) {
		return Landing{}, Unknowable("It may lead to a file in another branch on GitHub")
	}
	return Landing{}, err
}

// usualBranches are the names of branches whose files are often linked to.
var usualBranches = []string{"assets", "dev", "develop", "gh-pages", "main", "master", "media", "screenshots"}

// leadsToBranch reports whether a link such as ../assets/demo.gif may work on github.com, where
// the step above the top is a branch's name. If the top has such a folder, the link climbs too far.
func leadsToBranch(files *tree.Tree, link Lookup) bool {
	if !strings.HasPrefix(path.Clean(link.Path), "../") {
		return false
	}
	rest, ok := strings.CutPrefix(path.Join(files.FromWorkTree(link.Dir), link.Path), "../")
	branch, file, _ := strings.Cut(rest, "/")
	isBranch := slices.Contains(usualBranches, branch) && !files.IsFolder(path.Join(link.Top, branch))
	return ok && file != "" && isBranch && files.InRepository()
}

// repositoryPages are the pages that github.com has below /OWNER/REPOSITORY/.
var repositoryPages = []string{
	"", "actions", "activity", "archive", "blame", "blob", "branches", "commit", "commits", "community", "compare",
	"contribute", "contributors", "deployments", "discussions", "edit", "fork", "forks", "generate", "graphs",
	"issues", "labels", "milestone", "milestones", "network", "packages", "pkgs", "projects", "pull", "pulls",
	"pulse", "raw", "releases", "search", "security", "settings", "stargazers", "tags", "tree", "watchers", "wiki",
	"workflows",
}

// leadsToRepositoryPage reports whether a link such as ../../issues works on
// github.com, where a file is shown two levels down, below /blob/BRANCH/.
func leadsToRepositoryPage(files *tree.Tree, link Lookup) bool {
	if !strings.HasPrefix(path.Clean(link.Path), "../..") {
		return false
	}
	rest, ok := strings.CutPrefix(path.Join(files.FromWorkTree(link.Dir), link.Path)+"/", "../../")
	page, _, _ := strings.Cut(rest, "/")
	return ok && slices.Contains(repositoryPages, page)
}

func (filePaths) Spell(link Lookup, target tree.Entry, manner Manner) string {
	return styleOf(link, target, manner, false).spell(link, target.Path)
}

func (filePaths) ByName(scan.LinkKind) bool { return false }

// findID finds an anchor by its id, in any letter case, and with or without the
// prefix that GitHub adds to every id in a page.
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

// spellID returns the id of an anchor, or "^" and the name of a block.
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
