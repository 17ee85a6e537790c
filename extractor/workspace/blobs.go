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

// blobReader reads objects through one Git process, which starts on first use.
type blobReader struct {
	dir string

	mu      sync.Mutex
	command *exec.Cmd
	asks    io.WriteCloser
	answers *bufio.Reader
	err     error
}

// maxBlob bounds the memory for one object. Larger files are only ever compared.
const maxBlob = 256 << 20

func (b *blobReader) read(id string) ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.command == nil && b.err == nil {
		b.err = b.start()
	}
	if b.err != nil {
		return nil, b.err
	}
	if _, err := fmt.Fprintln(b.asks, id); err != nil {
		return nil, err
	}
	header, err := b.answers.ReadString('\n')
	var size int
	if _, unknown := fmt.Sscanf(header, id+" blob %d", &size); err != nil || unknown != nil {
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
	if b.asks, err = command.StdinPipe(); err != nil {
		return err
	}
	answers, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	b.command, b.answers = command, bufio.NewReader(answers)
	return nil
}

func (b *blobReader) close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	command := b.command
	b.command, b.err = nil, fs.ErrClosed
	if command == nil {
		return nil
	}
	return errors.Join(b.asks.Close(), command.Wait())
}
