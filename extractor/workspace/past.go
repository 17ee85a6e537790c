package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/validator"
)

// ErrNoHistory says that Git, a repository or a revision is missing.
var ErrNoHistory = errors.New("no history to compare with")

// Past returns the root as it was at a Git revision, such as "HEAD~1" or "origin/main".
// It can be used until the workspace is closed. The error wraps [ErrNoHistory], and
// says what is missing.
func (w *Workspace) Past(ctx context.Context, revision string) (*validator.Past, error) {
	commit, err := w.findCommit(ctx, revision)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoHistory, err)
	}
	listed, err := gitOutput(git(ctx, w.dir, "ls-tree", "-r", "-z", commit))
	if err != nil {
		return nil, err
	}
	if len(listed) == 0 {
		return nil, fmt.Errorf("%w: %s has no file under the root", ErrNoHistory, revision)
	}
	renames := func(ctx context.Context) ([]validator.Move, error) { return w.renames(ctx, commit) }
	return &validator.Past{Files: newRevisionFS(records(listed), w.root, &w.blobs), Renames: renames}, nil
}

func (w *Workspace) findCommit(ctx context.Context, revision string) (string, error) {
	ask := func(args ...string) (string, error) {
		answer, err := gitOutput(git(ctx, w.dir, append([]string{"rev-parse"}, args...)...))
		return strings.TrimSpace(string(answer)), err
	}
	if _, ok := nearestWith(w.dir, ".git"); !ok {
		return "", errors.New("the root is in no Git repository")
	}
	if revision == "" || revision[0] == '-' || revision[0] == '^' {
		return "", fmt.Errorf("%q is not a revision", revision)
	}
	if commit, err := ask("--verify", "--quiet", revision+"^{commit}"); err == nil {
		return commit, nil
	}
	shallow, err := ask("--is-shallow-repository")
	if err != nil {
		return "", err
	}
	if _, err := ask("--verify", "--quiet", "HEAD"); err != nil {
		return "", errors.New("the repository has no commit yet")
	}
	if shallow == "true" {
		return "", fmt.Errorf("this shallow clone has no revision %q: fetch more of it", revision)
	}
	return "", fmt.Errorf("the repository has no revision %q", revision)
}

// renames reads the renames and deletions of the last commits up to one, oldest first.
func (w *Workspace) renames(ctx context.Context, commit string) (moves []validator.Move, err error) {
	commits, err := gitOutput(git(ctx, w.dir, "rev-list", "--max-count=5000", "--no-merges", "--topo-order", commit))
	if err != nil {
		return nil, err
	}
	command := git(ctx, w.dir, "diff-tree", "--stdin", "--no-commit-id", "-r", "-z", "-M60%", "--diff-filter=RD", "--name-status", "--relative")
	command.Stdin = bytes.NewReader(commits)
	output, _ := command.Output() // In a partial clone it stops at the first blob that is not here.
	for fields := records(output); len(fields) >= 2; fields = fields[2:] {
		moves = append(moves, validator.Move{From: fields[1]})
		if fields[0] != "D" && len(fields) > 2 {
			moves[len(moves)-1].To, fields = fields[2], fields[1:]
		}
	}
	slices.Reverse(moves)
	return moves, ctx.Err()
}

// gitOutput runs Git, and fails with its own words.
func gitOutput(command *exec.Cmd) ([]byte, error) {
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		line, _, _ := strings.Cut(string(exit.Stderr), "\n")
		err = fmt.Errorf("git: %s", line)
	}
	return output, err
}
