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

// revisionFS is the files of one commit, as far as the resolver needs them: folders
// can be listed, and not opened.
type revisionFS struct {
	objects  map[string]object
	children map[string][]fs.DirEntry
	present  *os.Root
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

// newRevisionFS takes the records of git ls-tree. A submodule is an empty folder.
func newRevisionFS(listed []string, present *os.Root, blobs *blobReader) *revisionFS {
	r := &revisionFS{map[string]object{".": {name: ".", mode: fs.ModeDir}}, map[string][]fs.DirEntry{}, present, blobs}
	modes := map[string]fs.FileMode{"120000": fs.ModeSymlink, "160000": fs.ModeDir}
	for _, record := range listed {
		about, name, _ := strings.Cut(record, "\t")
		mode, _, _ := strings.Cut(about, " ")
		o := object{id: about[strings.LastIndexByte(about, ' ')+1:], mode: modes[mode]}
		for ; fs.ValidPath(name) && r.objects[name].name == ""; name, o = path.Dir(name), (object{mode: fs.ModeDir}) {
			o.name = path.Base(name)
			r.objects[name], r.children[path.Dir(name)] = o, append(r.children[path.Dir(name)], fs.FileInfoToDirEntry(o))
		}
	}
	return r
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
	return slices.SortedFunc(slices.Values(r.children[name]), func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }), err
}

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

// content takes the present file if it has the object's id, which most have. That is
// quicker than asking Git.
func (r *revisionFS) content(name string) ([]byte, error) {
	o, ok := r.objects[name]
	if !ok || o.IsDir() {
		return nil, fs.ErrNotExist
	}
	if info, err := r.present.Lstat(name); err == nil && info.Mode().IsRegular() && info.Size() <= source.MaxSize {
		data, err := r.present.ReadFile(name)
		hash := sha1.New()
		fmt.Fprintf(hash, "blob %d\x00", len(data))
		hash.Write(data)
		if err == nil && hex.EncodeToString(hash.Sum(nil)) == o.id {
			return data, nil
		}
	}
	return r.blobs.read(o.id)
}

type openObject struct {
	*bytes.Reader
	info object
}

func (f openObject) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f openObject) Close() error               { return nil }
