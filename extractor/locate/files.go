package locate

import (
	"context"
	"io/fs"

	"github.com/mdpluck/mdpluck/extractor/internal/passage"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// Selection says which files [ReadFiles] reads. The zero value is the whole root.
type Selection struct {
	// Paths are files, folders and globs such as "src/**/*.go". Folders and globs
	// are swept: every file in them is read, except those in dot folders and
	// node_modules, and those that .gitignore files or Ignore exclude. For dot
	// folders, give [ReadFilesFrom] a snapshot with [validator.WithHidden].
	Paths []string
	// Ignore has globs, from the root, to leave out of sweeps.
	Ignore []string
	// NoIgnore disregards .gitignore files, and reads likely secrets too.
	NoIgnore bool
}

// ReadFiles reads the selected text files, decoded to UTF-8. The files and the
// findings are sorted by path.
//
// A sweep skips media silently. It skips binary files with a warning of code
// [validator.CodeSkippedFile], and so too likely secrets that Paths does not name:
// credential files, private keys, and git-ignored files that are not Markdown.
// Files skipped for the same reason share one warning. A file that cannot be read
// is a finding with the status of an error, and does not stop the others.
//
// ReadFiles fails if a path does not exist or a glob matches nothing.
func ReadFiles(ctx context.Context, fsys fs.FS, selection Selection) ([]File, []validator.Finding, error) {
	v, err := validator.New(fsys)
	if err != nil {
		return nil, nil, err
	}
	return ReadFilesFrom(ctx, v.Snapshot(), selection)
}

// ReadFilesFrom is like [ReadFiles], and takes the files from a snapshot.
func ReadFilesFrom(
	ctx context.Context, snapshot *validator.Snapshot, selection Selection,
) ([]File, []validator.Finding, error) {
	read, findings, err := passage.ReadFiles(ctx, snapshot, tree.Selection{
		Paths: selection.Paths, Ignore: selection.Ignore, NoIgnore: selection.NoIgnore,
	})
	if err != nil {
		return nil, nil, err
	}
	files := make([]File, len(read))
	for i, file := range read {
		files[i] = File{Path: file.Entry.Path, Text: file.Doc.Text}
	}
	return files, findings, nil
}
