package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/validator"
)

// ErrNoHistory says that Git, a repository or a revision is missing.
var ErrNoHistory = errors.New("no history to compare with")

// Past returns the root as it was at a Git revision, such as "HEAD~1" or "origin/main".
// It can be used until the workspace is closed. The error wraps [ErrNoHistory], and
// says what is missing.
//
// Nothing is ever fetched. If a partial clone lacks an earlier text, or a submodule its
// earlier commit, the call that needs it fails with ErrNoHistory.
func (w *Workspace) Past(ctx context.Context, revision string) (*validator.Past, error) {
	commit, err := w.findCommit(ctx, revision)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoHistory, err)
	}
	files := newRevisionFS(w, revision)
	if err := files.addCommit(ctx, ".", commit); err != nil {
		const format = "%w: cannot list the files of %s, which a partial clone may lack: %w"
		return nil, cmp.Or(ctx.Err(), fmt.Errorf(format, ErrNoHistory, revision, err))
	}
	if len(files.children) == 0 {
		return nil, fmt.Errorf("%w: %s has no file under the root", ErrNoHistory, revision)
	}
	renames := func(ctx context.Context) ([]validator.Move, error) { return w.renames(ctx, commit) }
	return &validator.Past{Files: files, Renames: renames}, nil
}

// findCommit returns the id of the commit that a revision names, or says why there is none.
func (w *Workspace) findCommit(ctx context.Context, revision string) (string, error) {
	revParse := func(args ...string) (string, error) {
		answer, err := gitOutput(git(ctx, w.dir, append([]string{"rev-parse"}, args...)...))
		return strings.TrimSpace(string(answer)), err
	}
	if _, ok := nearestWith(w.dir, ".git"); !ok {
		return "", errors.New("the root is in no Git repository")
	}
	// Git would take "-x" for an option, and "^x" for an exclusion.
	if revision == "" || revision[0] == '-' || revision[0] == '^' {
		return "", fmt.Errorf("%q is not a revision", revision)
	}
	if commit, err := revParse("--verify", "--quiet", revision+"^{commit}"); err == nil {
		return commit, nil
	}
	shallow, err := revParse("--is-shallow-repository")
	if err != nil {
		return "", err
	}
	if _, err := revParse("--verify", "--quiet", "HEAD"); err != nil {
		return "", errors.New("the repository has no commit yet")
	}
	if shallow == "true" {
		return "", fmt.Errorf("this shallow clone has no revision %q: fetch more of it", revision)
	}
	return "", fmt.Errorf("the repository has no revision %q", revision)
}

// renames returns the renames in the 5,000 commits up to the given one, oldest first. A
// deletion is a move with no To.
func (w *Workspace) renames(ctx context.Context, commit string) (moves []validator.Move, err error) {
	commits, err := gitOutput(git(ctx, w.dir, "rev-list", "--max-count=5000", "--no-merges", "--topo-order", commit))
	if err != nil {
		return nil, err
	}
	command := git(ctx, w.dir, "diff-tree", "--stdin", "--no-commit-id", "-r", "-z",
		"-M60%", "--diff-filter=RD", "--name-status", "--relative")
	command.Stdin = bytes.NewReader(commits)
	// In a partial clone Git fails at the first blob that it lacks. The output until then is good.
	output, _ := command.Output()
	// A deletion is "D" and a path. A rename is "R" with a score, and two paths.
	for fields := splitAtNUL(output); len(fields) >= 2; {
		status := fields[0]
		move := validator.Move{From: fields[1]}
		fields = fields[2:]
		if status != "D" && len(fields) > 0 {
			move.To = fields[0]
			fields = fields[1:]
		}
		moves = append(moves, move)
	}
	slices.Reverse(moves)
	return moves, ctx.Err()
}
