package workspace

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"sync"

	"github.com/mdpluck/mdpluck/internal/source"
)

// blobReaders reads the contents of committed files. It has a process for each
// repository, which starts on first use.
type blobReaders struct {
	mu     sync.Mutex
	byDir  map[string]*blobReader
	closed bool
}

// blobReader is a "git cat-file --batch" process.
type blobReader struct {
	command  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

var errNoBlob = errors.New("no such blob")

// maxBlob is the size of the largest file that is read into memory.
const maxBlob = 256 << 20

// read returns the content of a blob, by its object id, from the repository that holds a folder.
func (all *blobReaders) read(dir, id string) ([]byte, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.closed {
		return nil, fs.ErrClosed
	}
	b := all.byDir[dir]
	if b == nil {
		b = new(blobReader)
		if err := b.start(dir); err != nil {
			return nil, err
		}
		all.byDir[dir] = b
	}
	data, err := b.read(id)
	if errors.Is(err, errNoBlob) { // Some versions of Git exit when they may not fetch it.
		_ = b.close()
		delete(all.byDir, dir)
	}
	return data, err
}

func (all *blobReaders) close() (err error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, b := range all.byDir {
		err = errors.Join(err, b.close())
	}
	clear(all.byDir)
	all.closed = true
	return err
}

func (b *blobReader) read(id string) ([]byte, error) {
	if _, err := fmt.Fprintln(b.requests, id); err != nil {
		return nil, err
	}
	header, err := b.answers.ReadString('\n')
	var size int
	if err == nil {
		_, err = fmt.Sscanf(header, id+" blob %d", &size)
	}
	if err != nil {
		return nil, errNoBlob
	}
	if size > maxBlob {
		_, err := b.answers.Discard(size + 1)
		return nil, errors.Join(source.ErrTooLarge, err)
	}
	data := make([]byte, size+1) // A newline follows.
	_, err = io.ReadFull(b.answers, data)
	return data[:size], err
}

func (b *blobReader) start(dir string) (err error) {
	command := git(context.Background(), dir, "cat-file", "--batch")
	if b.requests, err = command.StdinPipe(); err != nil {
		return err
	}
	answers, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	b.command = command
	b.answers = bufio.NewReader(answers)
	return nil
}

func (b *blobReader) close() error { return errors.Join(b.requests.Close(), b.command.Wait()) }
