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

// blobReader reads the contents of committed files from one "git cat-file --batch"
// process, which starts on first use.
type blobReader struct {
	dir string

	mu       sync.Mutex
	command  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
	err      error // set once the process has failed to start, or is closed
}

// maxBlob is the size of the largest file that is read into memory.
const maxBlob = 256 << 20

// read returns the content of the blob with the given object id.
func (b *blobReader) read(id string) ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.command == nil && b.err == nil {
		b.err = b.start()
	}
	if b.err != nil {
		return nil, b.err
	}
	if _, err := fmt.Fprintln(b.requests, id); err != nil {
		return nil, err
	}
	header, err := b.answers.ReadString('\n')
	var size int
	if err == nil {
		_, err = fmt.Sscanf(header, id+" blob %d", &size)
	}
	if err != nil {
		return nil, fmt.Errorf("git does not have the object %s", id)
	}
	if size > maxBlob {
		_, err := b.answers.Discard(size + 1)
		return nil, errors.Join(source.ErrTooLarge, err)
	}
	data := make([]byte, size+1) // A newline follows.
	_, err = io.ReadFull(b.answers, data)
	return data[:size], err
}

func (b *blobReader) start() (err error) {
	command := git(context.Background(), b.dir, "cat-file", "--batch")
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

func (b *blobReader) close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	command := b.command
	b.command = nil
	b.err = fs.ErrClosed
	if command == nil {
		return nil
	}
	return errors.Join(b.requests.Close(), command.Wait())
}
