package workspace

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/ownurl"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// repositoriesAt is the function for validator.WithRepositories. It asks Git once for each folder.
func (w *Workspace) repositoriesAt(dir string) []validator.Repository {
	repositories, _ := w.repositories.Get(dir, func() (found []validator.Repository, _ error) {
		folder := ""
		top, inGit := nearestWith(w.onDisk(dir), ".git")
		if inGit && (dir == "." || top == w.onDisk(dir)) {
			folder = relative(top, w.onDisk(dir))
			found = repositoriesOf(top)
		}
		run := workflowRepository(w.dir)
		if len(found) == 0 && dir == "." && run.Name != "" {
			found = append(found, run)
		}
		for i := range found {
			found[i].Folder = folder
			if strings.EqualFold(found[i].Name, run.Name) {
				found[i].Branch = cmp.Or(run.Branch, found[i].Branch)
			}
			found[i].Branch = cmp.Or(found[i].Branch, found[0].Branch) // A fork has that of its original.
		}
		return found, nil
	})
	return repositories
}

// remote is one of Git's remotes that is on github.com. Its URL is not kept, since that may hold a token.
type remote struct {
	name, repository string
}

// repositoriesOf returns the repository of "origin", or else of the first remote on github.com.
// Those of the other remotes follow if they have the same name, as a fork and its original do.
func repositoriesOf(top string) (found []validator.Repository) {
	remotes := remotesOf(top)
	if len(remotes) == 0 {
		return nil
	}
	main := remotes[max(0, slices.IndexFunc(remotes, func(r remote) bool { return r.name == "origin" }))]
	for _, r := range append([]remote{main}, remotes...) {
		isListed := func(other validator.Repository) bool { return other.Name == r.repository }
		if ownurl.MayBeFork(r.repository, main.repository) && !slices.ContainsFunc(found, isListed) {
			found = append(found, validator.Repository{Name: r.repository, Branch: defaultBranch(top, r.name)})
		}
	}
	return found
}

// remotesOf reads each URL both as it is written and as Git's "insteadOf" rewrites it. The first
// may be a shorthand, and the second a mirror.
func remotesOf(top string) (remotes []remote) {
	add := func(name, url string) {
		if repository := ownurl.RepositoryName(url); repository != "" {
			remotes = append(remotes, remote{name, repository})
		}
	}
	for _, setting := range gitRecords(top, "config", "-z", "--get-regexp", `^remote\..*\.url$`) {
		key, url, _ := strings.Cut(setting, "\n")
		add(strings.TrimSuffix(strings.TrimPrefix(key, "remote."), ".url"), url)
	}
	listing, _ := git(context.Background(), top, "remote", "--verbose").Output()
	for line := range strings.Lines(string(listing)) {
		if fields := strings.Fields(line); len(fields) >= 2 {
			add(fields[0], fields[1])
		}
	}
	return remotes
}

// defaultBranch returns the branch that a remote's HEAD named when it was cloned, or "".
func defaultBranch(top, remote string) string {
	refs := "refs/remotes/" + remote + "/"
	ref, _ := git(context.Background(), top, "symbolic-ref", "--quiet", refs+"HEAD").Output()
	return strings.TrimPrefix(strings.TrimSpace(string(ref)), refs)
}

// workflowRepository returns the repository that GitHub Actions runs for. It has no name outside
// a run on github.com, or if the root is not among the run's files.
func workflowRepository(root string) validator.Repository {
	if files := os.Getenv("GITHUB_WORKSPACE"); files != "" && tree.Escapes(relative(realPath(files), root)) {
		return validator.Repository{}
	}
	server := cmp.Or(os.Getenv("GITHUB_SERVER_URL"), "https://github.com")
	// A checkout there has no HEAD of its remote, but the run's event names the default branch.
	var event struct {
		Repository struct {
			DefaultBranch string `json:"default_branch"`
		} `json:"repository"`
	}
	text, _ := readGitFile(os.Getenv("GITHUB_EVENT_PATH"))
	_ = json.Unmarshal([]byte(text), &event) // Without an event, the branch is unknown.
	return validator.Repository{
		Name:   ownurl.RepositoryName(server + "/" + os.Getenv("GITHUB_REPOSITORY")),
		Branch: event.Repository.DefaultBranch,
	}
}
