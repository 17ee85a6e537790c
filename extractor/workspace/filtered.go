package workspace

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"
	"time"
)

// filteredFiles are the files of one repository that pass through a clean filter, so that
// Git stores other bytes than the work tree has.
//
// A filter is a program that the repository's config names, and is never run. Instead, the
// index tells the size and the time that a blob's file had on disk. A move keeps both.
type filteredFiles struct {
	w      *Workspace
	byBlob map[string][]diskFile // what the index records, by object id
	// untracked has the files that the index lacks, by size.
	untracked func() map[int64][]diskFile
}

// diskFile is a path from the root, with the size and the time of its file.
type diskFile struct {
	name     string
	size     int64
	modified time.Time
}

func (f diskFile) isLike(other diskFile) bool {
	return f.size == other.size && f.modified.Equal(other.modified)
}

// newFilteredFiles asks Git about the repository at a folder from the root.
func newFilteredFiles(w *Workspace, dir string) *filteredFiles {
	const withFilter = ":(exclude,attr:!filter)"
	f := &filteredFiles{w: w, byBlob: map[string][]diskFile{}}
	command := git(context.Background(), w.onDisk(dir), "ls-files", "-z", "--stage", "--debug", "--", ".", withFilter)
	output, _ := command.Output()
	for rest := string(output); rest != ""; {
		var id string
		var file diskFile
		id, file, rest = cutIndexEntry(rest)
		file.name = path.Join(dir, file.name)
		f.byBlob[id] = append(f.byBlob[id], file)
	}
	f.untracked = sync.OnceValue(func() map[int64][]diskFile {
		bySize := map[int64][]diskFile{}
		for _, name := range gitRecords(w.onDisk(dir), "ls-files", "-z", "--others", "--exclude-standard") {
			if file, err := f.stat(path.Join(dir, name)); err == nil {
				bySize[file.size] = append(bySize[file.size], file)
			}
		}
		return bySize
	})
	return f
}

// cutIndexEntry reads the first entry that git ls-files -z --stage --debug prints. That is
// "MODE ID STAGE\tPATH\x00", and then indented lines. The id is empty if they are not as expected.
func cutIndexEntry(text string) (id string, file diskFile, rest string) {
	header, rest, _ := strings.Cut(text, "\x00")
	header, file.name, _ = strings.Cut(header, "\t")
	var seconds, nanoseconds int64
	understood := 0
	for strings.HasPrefix(rest, " ") {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		times, _ := fmt.Sscanf(line, " mtime: %d:%d", &seconds, &nanoseconds)
		sizes, _ := fmt.Sscanf(line, " size: %d", &file.size)
		understood += times + sizes
	}
	file.modified = time.Unix(seconds, nanoseconds)
	if fields := strings.Fields(header); len(fields) == 3 && understood == 3 {
		id = fields[1]
	}
	return id, file, rest
}

// checkedOut returns a blob as the filter wrote it to disk, if some file still holds that.
func (f *filteredFiles) checkedOut(id string) ([]byte, bool) {
	for _, recorded := range f.byBlob[id] {
		if name, ok := f.find(recorded); ok && recorded.size <= maxBlob {
			data, err := f.w.root.ReadFile(name)
			return data, err == nil
		}
	}
	return nil, false
}

// find returns where a file of the index is now, unless it has been edited. One that is gone
// is the one untracked file of its size that has its time, or else its name.
func (f *filteredFiles) find(recorded diskFile) (name string, ok bool) {
	if now, err := f.stat(recorded.name); err == nil {
		return now.name, now.isLike(recorded)
	}
	var moved, copied []string
	for _, file := range f.untracked()[recorded.size] {
		if file.isLike(recorded) {
			moved = append(moved, file.name)
		}
		if path.Base(file.name) == path.Base(recorded.name) {
			copied = append(copied, file.name)
		}
	}
	for _, names := range [][]string{moved, copied} {
		if len(names) == 1 {
			return names[0], true
		}
	}
	return "", false
}

func (f *filteredFiles) stat(name string) (diskFile, error) {
	info, err := f.w.root.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return diskFile{}, fs.ErrNotExist
	}
	return diskFile{name, info.Size(), info.ModTime()}, nil
}
