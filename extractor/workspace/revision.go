package workspace

import (
	"bytes"
	"context"
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

// revisionFS is the files of one commit. It has only what the resolver needs: a folder
// can be listed with ReadDir, but not opened.
type revisionFS struct {
	w        *Workspace
	revision string                           // as the user names it
	objects  map[string]object                // by path
	children map[string][]fs.DirEntry         // by the folder's path
	missing  map[string]error                 // the submodules that lack their commit
	filtered memo.Map[string, *filteredFiles] // by repository
}

// object is a file or folder of a commit. It is its own fs.FileInfo.
type object struct {
	name, id   string
	repository string // the folder of the submodule that has it, or "."
	mode       fs.FileMode
	size       int
}

func (o object) Name() string       { return o.name }
func (o object) Size() int64        { return int64(o.size) }
func (o object) Mode() fs.FileMode  { return o.mode }
func (o object) ModTime() time.Time { return time.Time{} }
func (o object) IsDir() bool        { return o.mode.IsDir() }
func (o object) Sys() any           { return nil }

func newRevisionFS(w *Workspace, revision string) *revisionFS {
	return &revisionFS{
		w:        w,
		revision: revision,
		objects:  map[string]object{".": {name: ".", mode: fs.ModeDir}},
		children: map[string][]fs.DirEntry{},
		missing:  map[string]error{},
	}
}

// addCommit adds the files that a commit has in a folder, which is the root or a submodule.
// It leaves out what a sparse checkout does, or those files would seem to have been deleted.
func (r *revisionFS) addCommit(ctx context.Context, dir, commit string) error {
	const symlinkMode, submoduleMode = "120000", "160000"
	onDisk := r.w.onDisk(dir)
	listed, err := gitOutput(git(ctx, onDisk, "ls-tree", "-r", "-z", commit))
	if err != nil {
		return err
	}
	isLeftOut := map[string]bool{}
	for _, name := range readSettings(onDisk).leftOut(onDisk) {
		isLeftOut[name] = true
	}
	for _, record := range splitAtNUL(listed) { // Each is "MODE TYPE ID\tPATH".
		header, name, _ := strings.Cut(record, "\t")
		if isLeftOut[name] || !fs.ValidPath(name) {
			continue
		}
		name = path.Join(dir, name)
		o := object{repository: dir, id: header[strings.LastIndexByte(header, ' ')+1:]}
		switch mode, _, _ := strings.Cut(header, " "); mode {
		case submoduleMode:
			r.addSubmodule(ctx, name, o.id)
			continue
		case symlinkMode:
			o.mode = fs.ModeSymlink
		}
		r.add(name, o)
	}
	return ctx.Err()
}

// addSubmodule adds the files of a submodule's commit. One that is not checked out is an empty folder.
func (r *revisionFS) addSubmodule(ctx context.Context, dir, commit string) {
	r.add(dir, object{mode: fs.ModeDir})
	if _, err := r.w.root.Lstat(path.Join(dir, ".git")); err != nil {
		return
	}
	if err := r.addCommit(ctx, dir, commit); err != nil {
		const format = "%w: at %s the submodule %s was at commit %.12s, which must be fetched there first (%w)"
		r.missing[dir] = fmt.Errorf(format, ErrNoHistory, r.revision, r.w.Display(dir), commit, err)
	}
}

// add records an object, and those of the folders above it that are not known yet.
func (r *revisionFS) add(name string, o object) {
	if _, known := r.objects[name]; known {
		return
	}
	o.name = path.Base(name)
	r.objects[name] = o
	parent := path.Dir(name)
	r.children[parent] = append(r.children[parent], fs.FileInfoToDirEntry(o))
	r.add(parent, object{mode: fs.ModeDir})
}

func (r *revisionFS) Lstat(name string) (fs.FileInfo, error) {
	o, ok := r.objects[name]
	if !ok {
		return nil, &fs.PathError{Op: "lstat", Path: name, Err: fs.ErrNotExist}
	}
	return o, nil
}

func (r *revisionFS) ReadDir(name string) ([]fs.DirEntry, error) {
	if err := r.missing[name]; err != nil {
		return nil, err
	}
	_, err := r.Lstat(name)
	return slices.SortedFunc(slices.Values(r.children[name]), byName), err
}

func byName(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }

func (r *revisionFS) ReadLink(name string) (string, error) {
	target, err := r.content(name)
	return string(target), err
}

func (r *revisionFS) Open(name string) (fs.File, error) {
	data, err := r.content(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	o := r.objects[name]
	o.size = len(data)
	return openObject{bytes.NewReader(data), o}, nil
}

// content returns a file's bytes in the commit. Most files have not changed since, so it
// first reads the one in the work tree and compares its hash, which is quicker than asking Git.
func (r *revisionFS) content(name string) ([]byte, error) {
	o, ok := r.objects[name]
	if !ok || o.IsDir() {
		return nil, fs.ErrNotExist
	}
	if info, err := r.w.root.Lstat(name); err == nil && info.Mode().IsRegular() && info.Size() <= source.MaxSize {
		data, err := r.w.root.ReadFile(name)
		hash := sha1.New()
		fmt.Fprintf(hash, "blob %d\x00", len(data))
		hash.Write(data)
		if err == nil && hex.EncodeToString(hash.Sum(nil)) == o.id {
			return data, nil
		}
	}
	filtered, _ := r.filtered.Get(o.repository, func() (*filteredFiles, error) {
		return newFilteredFiles(r.w, o.repository), nil
	})
	if data, ok := filtered.checkedOut(o.id); ok {
		return data, nil
	}
	data, err := r.w.blobs.read(r.w.onDisk(o.repository), o.id)
	if errors.Is(err, errNoBlob) {
		const format = "%w: this clone lacks the text of %s at %[3]s; " +
			"a partial clone fetches it with git diff --stat %[3]s"
		err = fmt.Errorf(format, ErrNoHistory, r.w.Display(name), r.revision)
	}
	return data, err
}

// openObject is an open file of a commit.
type openObject struct {
	*bytes.Reader
	info object
}

func (f openObject) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f openObject) Close() error               { return nil }
