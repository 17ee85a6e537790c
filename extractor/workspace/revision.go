package workspace

import (
	"bytes"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/mdpluck/mdpluck/internal/source"
)

// revisionFS is the files of one commit. It has only what the resolver needs: a folder
// can be listed with ReadDir, but not opened.
type revisionFS struct {
	objects  map[string]object        // by path
	children map[string][]fs.DirEntry // by the folder's path
	workTree *os.Root
	blobs    *blobReader
}

// object is a file or folder of a commit. It is its own fs.FileInfo.
type object struct {
	name, id string
	mode     fs.FileMode
	size     int
}

func (o object) Name() string       { return o.name }
func (o object) Size() int64        { return int64(o.size) }
func (o object) Mode() fs.FileMode  { return o.mode }
func (o object) ModTime() time.Time { return time.Time{} }
func (o object) IsDir() bool        { return o.mode.IsDir() }
func (o object) Sys() any           { return nil }

// newRevisionFS takes the records of git ls-tree, each "MODE TYPE ID\tPATH".
func newRevisionFS(records []string, workTree *os.Root, blobs *blobReader) *revisionFS {
	r := &revisionFS{
		objects:  map[string]object{".": {name: ".", mode: fs.ModeDir}},
		children: map[string][]fs.DirEntry{},
		workTree: workTree,
		blobs:    blobs,
	}
	// The second is Git's mode for a submodule, which becomes an empty folder.
	modes := map[string]fs.FileMode{"120000": fs.ModeSymlink, "160000": fs.ModeDir}
	for _, record := range records {
		header, name, _ := strings.Cut(record, "\t")
		mode, _, _ := strings.Cut(header, " ")
		id := header[strings.LastIndexByte(header, ' ')+1:]
		r.add(name, object{id: id, mode: modes[mode]})
	}
	return r
}

// add records an object, and those of the folders above it that are not known yet.
func (r *revisionFS) add(name string, o object) {
	if _, known := r.objects[name]; known || !fs.ValidPath(name) {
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
	if info, err := r.workTree.Lstat(name); err == nil && info.Mode().IsRegular() && info.Size() <= source.MaxSize {
		data, err := r.workTree.ReadFile(name)
		hash := sha1.New()
		fmt.Fprintf(hash, "blob %d\x00", len(data))
		hash.Write(data)
		if err == nil && hex.EncodeToString(hash.Sum(nil)) == o.id {
			return data, nil
		}
	}
	return r.blobs.read(o.id)
}

// openObject is an open file of a commit.
type openObject struct {
	*bytes.Reader
	info object
}

func (f openObject) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f openObject) Close() error               { return nil }
