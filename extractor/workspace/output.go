package workspace

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// ErrNotEarlierResult refuses to replace a Markdown file that a person may have written.
var ErrNotEarlierResult = errors.New("it holds other text, which would be lost")

// ErrNothingExtracted refuses to write a pack that broken links have left empty, since
// the file may hold the last good one.
var ErrNothingExtracted = errors.New("broken links left nothing to extract")

// Output is a file or stream for the result of a run. It may lie outside the root.
type Output struct {
	// Name is the path as the user knows it, for messages.
	Name string
	// Path is from the root, with symlinks followed, and may start with "..". It
	// is empty for a standard stream, a device or a pipe.
	Path string
	// Sources are files, from the root, that the run takes text from. Write
	// refuses to replace one.
	Sources []string
	// Extraction, if not nil, is the result that the text shows. The files that it
	// took text from count among Sources. If broken links left it empty, Write fails
	// with [ErrNothingExtracted], unless the output is a stream.
	Extraction *extractor.Result
	// IsEarlierResult, if not nil, protects a person's notes. Write then replaces a
	// Markdown file only if it is blank or this accepts its text, and else fails with
	// [ErrNotEarlierResult].
	IsEarlierResult func(text string) bool

	workspace *Workspace
	onDisk    string // the absolute path
	inRoot    bool   // set by OutputInRoot
}

// Output returns the output at a user's path. It writes nothing yet.
func (w *Workspace) Output(name string) *Output {
	out := &Output{workspace: w, Name: name, onDisk: startingAt(w.cwd, name)}
	if !isStream(out.onDisk) {
		out.onDisk = realPath(out.onDisk)
		out.Path = relative(w.dir, out.onDisk)
	}
	return out
}

// OutputInRoot returns the output at a path from the root. Its Write makes the
// folders that it needs, and follows no symlink out of the root.
func (w *Workspace) OutputInRoot(name string) *Output {
	return &Output{Path: name, workspace: w, Name: w.Display(name), onDisk: w.onDisk(name), inRoot: true}
}

// Check returns the error with which Write would refuse now. Call it before a long
// run, whose result would be lost.
func (o *Output) Check() error {
	err := o.checkContent()
	if err == nil && o.Path != "" {
		err = o.withReplacement(func(*replacement) error { return nil })
	}
	return o.withName(err)
}

// Write replaces a file as [Workspace.ApplyFix] does, or appends to a stream.
func (o *Output) Write(text string) error { return o.withName(o.write([]byte(text))) }

func (o *Output) write(data []byte) error {
	if err := o.checkContent(); err != nil {
		return err
	}
	if o.Path == "" {
		return appendTo(o.onDisk, data)
	}
	if o.inRoot {
		if err := o.workspace.root.MkdirAll(path.Dir(o.Path), 0o777); err != nil {
			return err
		}
	}
	return o.withReplacement(func(r *replacement) error { return r.commit(data) })
}

// withName puts the output's name before an error, if there is one.
func (o *Output) withName(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", o.Name, tree.Cause(err))
}

// withReplacement calls use with the replacement of the output's file, unless that
// file must not be replaced.
func (o *Output) withReplacement(use func(*replacement) error) error {
	folder, name := o.workspace.root, o.Path
	if !o.inRoot {
		parent, err := os.OpenRoot(filepath.Dir(o.onDisk))
		if err != nil {
			return err
		}
		defer func() { _ = parent.Close() }()
		folder, name = parent, filepath.Base(o.onDisk)
	}
	r, err := newReplacement(o.workspace.volumeOf(folder), name)
	if err != nil {
		return err
	}
	if err := o.checkNotANote(r); err != nil {
		return err
	}
	return use(r)
}

// checkContent refuses a text that is not worth writing, or that comes from the output's own file.
func (o *Output) checkContent() error {
	if o.Extraction == nil {
		return o.checkNotAmong(o.Sources)
	}
	if o.Path != "" && isEmptiedByBrokenLinks(o.Extraction) {
		return ErrNothingExtracted
	}
	return o.checkNotAmong(append(citedFiles(o.Extraction), o.Sources...))
}

func isEmptiedByBrokenLinks(result *extractor.Result) bool {
	isError := func(f validator.Finding) bool { return f.Status == validator.StatusError }
	// The config's severity can make a mere warning of a broken link.
	isBroken := func(link extractor.Link) bool { return link.SkipCause == extractor.SkipBroken }
	return len(result.ContentIndex) == 0 &&
		(slices.ContainsFunc(result.Findings, isError) || slices.ContainsFunc(result.Links, isBroken))
}

func citedFiles(result *extractor.Result) (files []string) {
	for _, entry := range result.ContentIndex {
		for _, cited := range entry.Sources {
			files = append(files, cited.Path)
		}
	}
	return files
}

// checkNotAmong fails if the output is one of the sources, under whatever name.
func (o *Output) checkNotAmong(sources []string) error {
	target, err := os.Stat(o.onDisk)
	if err != nil || !tree.IsFile(target.Mode()) {
		return nil // There is nothing to overwrite.
	}
	for _, name := range sources {
		if info, err := os.Stat(o.workspace.onDisk(name)); err == nil && os.SameFile(info, target) {
			return fmt.Errorf("refusing to overwrite %s, which this run takes text from", o.workspace.Display(name))
		}
	}
	return nil
}

// checkNotANote fails if IsEarlierResult protects the file that r would replace.
func (o *Output) checkNotANote(r *replacement) error {
	isMarkdown := source.IsMarkdown(r.name) || source.IsMarkdown(o.Name) // They differ behind a symlink.
	if r.oldInfo == nil || o.IsEarlierResult == nil || !isMarkdown {
		return nil
	}
	if err := r.readOld(); err != nil {
		return err
	}
	text, _, err := source.Decode(string(r.oldData))
	if err == nil && (source.IsBlank(text) || o.IsEarlierResult(text)) {
		return nil
	}
	return ErrNotEarlierResult
}
