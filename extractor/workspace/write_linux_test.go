package workspace_test

import (
	"fmt"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestOwnerModeAndAttributesStay(t *testing.T) {
	type facts struct {
		User, Group, Mode uint32
		Colour, Text      string
	}
	look := func() facts {
		var stat unix.Stat_t
		fixture.NoError(t, unix.Stat("a.md", &stat))
		value := make([]byte, 16)
		size, _ := unix.Getxattr("a.md", "user.colour", value)
		return facts{stat.Uid, stat.Gid, stat.Mode, string(value[:max(size, 0)]), fixture.Read(t, ".")["a.md"]}
	}
	for name, write := range writes {
		w := open(t, unfixed)
		// Only root can give a file away, and not every file system has attributes.
		t.Log(os.Chown("a.md", 1234, 4321), unix.Setxattr("a.md", "user.colour", []byte("green"), 0))
		fixture.NoError(t, os.Chmod("a.md", 0o751))
		want := look()
		want.Text = "[b](b.md)"
		fixture.NoError(t, write(t, w))
		fixture.Equal(t, name, look(), want)
	}
}

func TestOutputAppendsToAnOpenDescriptor(t *testing.T) {
	w := open(t, fixture.Files{"log.txt": "Earlier.\n"})
	log, err := os.OpenFile("log.txt", os.O_WRONLY|os.O_APPEND, 0)
	fixture.NoError(t, err)
	defer func() { fixture.NoError(t, log.Close()) }()
	fixture.NoError(t, os.Symlink(fmt.Sprintf("/dev/fd/%d", log.Fd()), "stream"))
	out := w.Output("stream")
	fixture.NoError(t, out.Write("Later.\n"))
	fixture.Equal(t, "path", out.Path, "")
	fixture.Equal(t, "log", fixture.Read(t, ".")["log.txt"], "Earlier.\nLater.\n")
}
