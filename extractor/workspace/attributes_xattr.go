//go:build linux || darwin

package workspace

import (
	"bytes"
	"errors"
	"fmt"

	"golang.org/x/sys/unix"
)

// copyAttributes gives a new file the extended attributes of an old one, which
// on Linux include its access list.
func copyAttributes(file newFile, v volume, oldName string) error {
	old, err := v.Open(oldName)
	if err != nil {
		return err
	}
	defer func() { _ = old.Close() }()
	want, err := attributesOf(int(old.Fd()))
	if err != nil {
		return err
	}
	have, err := attributesOf(int(file.Fd()))
	if err != nil {
		return err
	}
	const accessList = "system.posix_acl_access"
	if have[accessList] != nil && want[accessList] == nil {
		// The new file inherited a list from its folder, and the old one had none.
		if err := unix.Fremovexattr(int(file.Fd()), accessList); err != nil {
			return err
		}
	}
	for name, value := range want {
		// An attribute that is right already is not set again, since only the system may set some.
		if inherited, ok := have[name]; ok && bytes.Equal(inherited, value) {
			continue
		}
		if err := unix.Fsetxattr(int(file.Fd()), name, value, 0); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func attributesOf(fd int) (map[string][]byte, error) {
	names, err := readSized(func(into []byte) (int, error) { return unix.Flistxattr(fd, into) })
	if errors.Is(err, errors.ErrUnsupported) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	attributes := map[string][]byte{}
	for _, name := range splitAtNUL(names) {
		attributes[name], err = readSized(func(into []byte) (int, error) { return unix.Fgetxattr(fd, name, into) })
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return attributes, nil
}

// readSized makes a system call twice: without a buffer to learn the size of its answer,
// and then for the answer.
func readSized(call func(into []byte) (int, error)) ([]byte, error) {
	size, err := call(nil)
	if err != nil || size == 0 {
		return []byte{}, err
	}
	value := make([]byte, size)
	size, err = call(value)
	return value[:max(size, 0)], err
}
