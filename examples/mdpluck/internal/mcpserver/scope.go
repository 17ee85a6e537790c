package mcpserver

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mdpluck/mdpluck/extractor/workspace"
)

// open opens the workspace to serve. A client may start its servers in any folder, so
// the working folder is less to be trusted than at a prompt.
func open(options workspace.Options) (*workspace.Workspace, error) {
	isDeliberate := filepath.IsAbs(options.Root)
	options.Root = cmp.Or(options.Root, os.Getenv("CLAUDE_PROJECT_DIR"))
	w, err := options.Open()
	if err != nil || isDeliberate {
		return w, err
	}
	if what := whyTooWide(w.Root()); what != "" {
		_ = w.Close()
		const format = "will not serve %s, which is %s: give --scope the absolute path of the folder to serve"
		return nil, fmt.Errorf(format, w.Root(), what)
	}
	return w, nil
}

// whyTooWide says what a folder is if nobody would serve it by intent, and else returns "".
func whyTooWide(dir string) string {
	if filepath.Dir(dir) == dir {
		return "the whole disk"
	}
	home, _ := os.UserHomeDir()
	homeInfo, homeErr := os.Stat(home)
	if info, err := os.Stat(dir); err == nil && homeErr == nil && os.SameFile(info, homeInfo) {
		return "the home folder"
	}
	return ""
}
