package workspace

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
)

// ErrGitRefuses says that Git will not read a repository, because another user owns it.
var ErrGitRefuses = errors.New("another user owns the repository, so Git refuses it (see Git's safe.directory)")

// git returns a command that runs Git in a folder.
func git(ctx context.Context, dir string, args ...string) *exec.Cmd {
	// A repository's own config must not make this run a program.
	command := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	command.Dir = dir
	// Inside a Git hook these name the repository that is committing, which may not be ours.
	command.Env = slices.DeleteFunc(command.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}, name)
	})
	command.Env = append(command.Env,
		"GIT_NO_LAZY_FETCH=1",  // A partial clone would call the network.
		"GIT_ALLOW_PROTOCOL=:", // An older Git ignores that. This list has no protocol, and wins over any config.
	)
	return command
}

// gitOutput runs a Git command. If it fails, the error is [ErrGitRefuses] or the first
// line that Git printed.
func gitOutput(command *exec.Cmd) ([]byte, error) {
	output, err := command.Output()
	exit, failed := errors.AsType[*exec.ExitError](err)
	if !failed {
		return output, err
	}
	message := string(exit.Stderr)
	if strings.Contains(message, "safe.directory") { // Its advice has this name in every language.
		return nil, ErrGitRefuses
	}
	line, _, _ := strings.Cut(message, "\n")
	return output, fmt.Errorf("git: %s", line)
}

// gitRecords runs Git, and splits its output at NUL bytes. It returns nothing if Git
// is missing or refuses.
func gitRecords(dir string, args ...string) []string {
	output, _ := git(context.Background(), dir, args...).Output()
	return splitAtNUL(output)
}

func splitAtNUL(output []byte) []string {
	return slices.DeleteFunc(strings.Split(string(output), "\x00"), func(record string) bool { return record == "" })
}
