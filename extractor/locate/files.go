package locate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// Selection says which files [ReadFiles] reads. The zero value is the whole root.
type Selection struct {
	// Paths are files, folders and globs such as "src/**/*.go". Folders and globs
	// are swept for all files, less dot folders, node_modules, what .gitignore
	// files exclude, and Ignore.
	Paths []string
	// Ignore has globs, from the root, to leave out of sweeps.
	Ignore []string
	// NoIgnore disregards .gitignore files, and reads likely secrets too.
	NoIgnore bool
}

// ReadFiles reads the selected text files, decoded to UTF-8. The files and the
// findings are sorted by path.
//
// Media and binary files are passed over with a warning of code
// [validator.CodeSkippedFile]. So are likely secrets (what is under .git or named
// .env*, and git-ignored files that are not Markdown), unless they are named
// outright. The media that a sweep meets share one warning, as do its secrets. A
// file that cannot be read is a finding with the status of an error, and does not
// stop the others.
//
// ReadFiles fails if a path does not exist or a glob matches nothing.
func ReadFiles(ctx context.Context, fsys fs.FS, selection Selection) ([]File, []validator.Finding, error) {
	v, err := validator.New(fsys)
	if err != nil {
		return nil, nil, err
	}
	return ReadSnapshot(ctx, v.Snapshot(), selection)
}

// ReadSnapshot is like [ReadFiles], and takes the files from a snapshot.
func ReadSnapshot(ctx context.Context, snapshot *validator.Snapshot, selection Selection) ([]File, []validator.Finding, error) {
	engine, err := public.Engine(snapshot)
	if err != nil {
		return nil, nil, err
	}
	swept, err := engine.Sweep(ctx, tree.Selection{
		Paths: selection.Paths, Ignore: selection.Ignore, NoIgnore: selection.NoIgnore,
		Wanted: func(tree.Entry) bool { return true },
	})
	if err != nil {
		return nil, nil, err
	}
	swept, notes := selection.screen(engine.Tree(), swept)
	docs, findings, err := engine.ReadAll(ctx, swept, func(ctx context.Context, entry tree.Entry) (*resolve.Document, error) {
		doc, err := engine.Text(ctx, entry)
		if errors.Is(err, source.ErrBinary) {
			return binaryFile, nil
		}
		return doc, err
	}, nil)
	if err != nil {
		return nil, nil, err
	}
	files := make([]File, 0, len(docs))
	for i, doc := range docs {
		if doc == binaryFile {
			notes = append(notes, skipped(swept[i].Path, source.ErrBinary.Error()))
		} else if doc != nil {
			files = append(files, File{Path: swept[i].Path, Text: doc.Text})
		}
	}
	return files, public.Findings(append(findings, notes...)), nil
}

// binaryFile stands for any file that proved not to be text, which is no failure.
var binaryFile = &resolve.Document{File: new(tree.File)}

// screen drops the files that are not to be opened, and returns notes on them.
func (s Selection) screen(files *tree.Tree, swept []tree.Swept) (kept []tree.Swept, notes []resolve.Finding) {
	met := map[string][]string{} // paths, by the reason to pass over them
	for _, file := range swept {
		switch reason := s.objection(files, file); {
		case reason == "":
			kept = append(kept, file)
		case file.Named:
			notes = append(notes, skipped(file.Path, reason))
		default:
			met[reason] = append(met[reason], file.Path)
		}
	}
	for reason, paths := range met {
		if len(paths) > 1 {
			reason += fmt.Sprintf(" (and %d more like it)", len(paths)-1)
		}
		notes = append(notes, skipped(paths[0], reason))
	}
	return kept, notes
}

// objection returns why a file is not to be opened, or "".
func (s Selection) objection(files *tree.Tree, file tree.Swept) string {
	if file.Err != nil {
		return ""
	}
	if tree.IsMedia(file.Real) {
		return "not text: its name is that of an image or other media"
	}
	if !s.NoIgnore && !file.Named {
		if err := files.CheckSecret(file.Entry); err != nil {
			return "it may be a secret: " + err.Error()
		}
	}
	return ""
}

func skipped(name, reason string) resolve.Finding {
	return resolve.Finding{Path: name, Judgement: resolve.Judgement{Status: resolve.Warning, Code: resolve.SkippedFile, Message: "Skipped: " + reason}}
}
