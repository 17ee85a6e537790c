package validator_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

func findingsOf(t fixture.T, s *validator.Snapshot, paths ...string) []string {
	t.Helper()
	report, err := s.Validate(context.Background(), validator.Request{Paths: paths})
	fixture.NoError(t, err)
	return fixture.Map(report.Findings, func(f validator.Finding) string {
		return strings.TrimSpace(f.Path + " " + string(f.Code) + " " + f.Suggestion)
	})
}

func withBuffer(t fixture.T, s *validator.Snapshot, name, text string) *validator.Snapshot {
	t.Helper()
	next, err := s.WithBuffer(name, []byte(text))
	fixture.NoError(t, err)
	return next
}

func TestBuffersStandInForFiles(t *testing.T) {
	saved := newValidator(t, fixture.Files{
		"a.md": "[[b#New]] [[Fresh]] [[Nick]]", "b.md": "# Old", "link": "-> real", "real/x.md": "",
	}.FS()).Snapshot()
	before := []string{"a.md anchor-not-found", "a.md file-not-found", "a.md file-not-found"}
	fixture.Equal(t, "saved", findingsOf(t, saved), before)

	edited := withBuffer(t, withBuffer(t, saved, "b.md", "---\naliases: Nick\n---\n# New"), "link/new/Fresh.md",
		"[x](../x.md)")
	fixture.Equal(t, "edited", findingsOf(t, edited), []string{"a.md file-not-found b"})
	files, err := edited.Files(t.Context(), validator.Request{})
	fixture.NoError(t, err)
	fixture.Equal(t, "files", files, []string{"a.md", "b.md", "real/new/Fresh.md", "real/x.md"})
	fixture.Equal(t, "the first snapshot", findingsOf(t, saved), before)

	dropped, err := edited.WithBuffer("b.md", nil)
	fixture.NoError(t, err)
	fixture.Equal(t, "dropped", findingsOf(t, dropped), before[:2])
	_, err = saved.WithBuffer("../out.md", []byte{})
	fixture.Equal(t, "outside", errors.Is(err, validator.ErrOutsideRoot), true)
}

func TestResolveTakesALinkThatTheCallerMade(t *testing.T) {
	s := newValidator(t, garden.FS()).Snapshot()
	for link, want := range map[parser.Link]string{
		{Kind: parser.LinkWiki, Path: "Beans", Fragment: "Peas#Care"}: "valid notes/Beans.md ## Care\nNet.",
		{Fragment: "l2"}:             "valid Plan.md ## L2",
		{Path: "notes/tool shde.md"}: "error Target file does not exist: notes/tool%20shde.md notes/tool%20shed.md",
		{Path: "run.py", Fragment: "L2", Destination: parser.Span{Start: 5, End: 9999}}: "valid run.py two",
	} {
		got, err := s.Resolve(t.Context(), "Plan.md", link)
		fixture.NoError(t, err)
		parts := []string{string(got.Status), got.Target.Path, got.Target.Text, got.Message, got.Suggestion}
		fixture.Equal(t, link.Path,
			strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " "), want)
	}
}

func TestSuccessorsReadOnlyWhatChanged(t *testing.T) {
	files := fixture.Files{"a.md": "[[b#B]] [[typo]]", "d/b.md": "# B", "d/c.md": "", "e/f.md": ""}.FS()
	for _, file := range files {
		file.ModTime = time.Unix(1e9, 0)
	}
	counted := &readCounter{MapFS: files}
	s := newValidator(t, counted).Snapshot()
	findingsOf(t, s)

	files["d/b.md"].Data, counted.opened = []byte("# Other"), nil
	s = s.WithChanges("d/b.md")
	fixture.Equal(t, "told", findingsOf(t, s), []string{"a.md anchor-not-found", "a.md file-not-found"})
	fixture.Equal(t, "opened when told", counted.opened, []string{"d/b.md"})

	files["e/typo.md"], counted.opened = &fstest.MapFile{}, nil
	files["d/b.md"].ModTime, files["d/b.md"].Data = time.Unix(2e9, 0), []byte("# B    ")
	s, err := s.Refresh(t.Context())
	fixture.NoError(t, err)
	fixture.Equal(t, "asked to look", findingsOf(t, s), nil)
	slices.Sort(counted.opened)
	fixture.Equal(t, "opened when asked to look", slices.Compact(counted.opened), []string{"d/b.md", "e/typo.md"})
}

// readCounter notes the files that are opened. Listings and stats do not count.
type readCounter struct {
	fstest.MapFS
	mu     sync.Mutex
	opened []string
}

func (c *readCounter) Open(name string) (fs.File, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.opened = append(c.opened, name)
	return c.MapFS.Open(name)
}

func TestRefreshSeesFilesThatWereSwapped(t *testing.T) {
	dir := t.TempDir()
	fixture.Files{"s.md": "[[a#A]]", "a.md": "# A", "b.md": "# B"}.Write(t, dir)
	for _, name := range []string{"a.md", "b.md"} {
		fixture.NoError(t, os.Chtimes(filepath.Join(dir, name), time.Now(), time.Unix(1e9, 0)))
	}
	s := newValidator(t, os.DirFS(dir)).Snapshot()
	fixture.Equal(t, "before", findingsOf(t, s), nil)
	fixture.NoError(t, os.Rename(filepath.Join(dir, "b.md"), filepath.Join(dir, "a.md")))
	s, err := s.Refresh(t.Context())
	fixture.NoError(t, err)
	fixture.Equal(t, "after", findingsOf(t, s), []string{"s.md anchor-not-found"})
}

func TestCancelledCallDoesNotSpoilASnapshot(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var calls atomic.Int32
	impatient := cache.Func(func(
		_ context.Context, _ cache.Key, parse func() (parser.ParsedDocument, error),
	) (parser.ParsedDocument, error) {
		if calls.Add(1) == 2 {
			cancel()
			return nil, errors.New("gave up")
		}
		return parse()
	})
	s := newValidator(t, fixture.Files{"a.md": "[[b#B]] [[Plna]]", "d/b.md": "# B", "Plan.md": ""}.FS(),
		validator.WithCache(impatient)).Snapshot()
	_, err := s.Validate(ctx, validator.Request{Paths: []string{"a.md"}})
	fixture.Equal(t, "cancelled", errors.Is(err, context.Canceled), true)
	fixture.Equal(t, "the next call", findingsOf(t, s, "a.md"), []string{"a.md file-not-found Plan"})
}

// lying is a wrapper whose links and text are not its document's.
type lying struct{ parser.ParsedDocument }

func (lying) Links() []parser.Link { return make([]parser.Link, 99) }
func (lying) Content() string      { return "[[b#B]] [[gone]]" }

func TestWrappedDocumentsDoNoHarm(t *testing.T) {
	other, err := parser.ParseString("other", parser.Mixed)
	fixture.NoError(t, err)
	refused := []string{"a.md unreadable", "b.md unreadable"}
	for name, c := range map[string]struct {
		wrap func(parser.ParsedDocument) parser.ParsedDocument
		want []string
	}{
		"the right one": {
			func(doc parser.ParsedDocument) parser.ParsedDocument { return lying{doc} },
			[]string{"a.md file-not-found"},
		},
		"another":       {func(parser.ParsedDocument) parser.ParsedDocument { return lying{other} }, refused},
		"nil":           {func(parser.ParsedDocument) parser.ParsedDocument { return lying{} }, refused},
		"a nil pointer": {func(parser.ParsedDocument) parser.ParsedDocument { return (*lying)(nil) }, refused},
	} {
		var inner cache.Memory
		wrapping := cache.Func(func(
			ctx context.Context, key cache.Key, parse func() (parser.ParsedDocument, error),
		) (parser.ParsedDocument, error) {
			return inner.Load(ctx, key, func() (parser.ParsedDocument, error) {
				doc, err := parse()
				return c.wrap(doc), err
			})
		})
		v := newValidator(t, fixture.Files{"a.md": "[[b#B]] [[gone]]", "b.md": "# B"}.FS(),
			validator.WithCache(wrapping))
		fixture.Equal(t, name, findingsOf(t, v.Snapshot()), c.want)
	}
}

func TestCarriedSnapshotAnswersAsAFreshOne(t *testing.T) {
	paths := rapid.SampledFrom([]string{
		"a.md", "b.md", "B.md", "d/a.md", "d/b.md", "d/e/c.md", "d/README.md", "f/c.md", "f/e/c.md", "d/x.txt",
	})
	folders := rapid.SampledFrom([]string{"d", "d/e", "f", "g"})
	pieces := rapid.SampledFrom([]string{
		"# One\n", "# Two\n", "[[a#One]]\n", "[[b]]\n", "[[c#Two]]\n", "[[Nick]]\n", "[[bb]]\n", "[l](d/b.md#one)\n",
		"[l](../a.md)\n",
		"[l](d/#two)\n", "[l](/s/b.md#one)\n", "[l](x.txt#L2)\n", "[l](e/c.md)\n",
	})
	texts := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"", "", "---\naliases: [Nick]\n---\n"}).Draw(t, "front") +
			strings.Join(rapid.SliceOfN(pieces, 0, 5).Draw(t, "pieces"), "")
	})
	fixture.Check(t, func(t *rapid.T) {
		disk, buffers := fixture.Files(rapid.MapOf(paths, texts).Draw(t, "files")).FS(), fixture.Files{}
		carried := newValidator(t, disk).Snapshot()
		changed := func(t *rapid.T, names ...string) {
			if rapid.Bool().Draw(t, "told") {
				carried = carried.WithChanges(names...)
				return
			}
			next, err := carried.Refresh(t.Context())
			fixture.NoError(t, err)
			carried = next
		}
		put := func(t *rapid.T, name, text string) {
			maps.Copy(disk, fixture.Files{name: text}.FS())
			changed(t, name)
		}
		t.Repeat(map[string]func(*rapid.T){
			"write":   func(t *rapid.T) { put(t, paths.Draw(t, "path"), texts.Draw(t, "text")) },
			"ignore":  func(t *rapid.T) { put(t, ".gitignore", paths.Draw(t, "path")) },
			"symlink": func(t *rapid.T) { put(t, "s", "-> "+folders.Draw(t, "folder")) },
			"delete": func(t *rapid.T) {
				name := rapid.OneOf(paths, folders).Draw(t, "path")
				maps.DeleteFunc(disk, func(other string, _ *fstest.MapFile) bool {
					return strings.HasPrefix(other+"/", name+"/")
				})
				changed(t, name)
			},
			"move": func(t *rapid.T) {
				kind := rapid.SampledFrom([]*rapid.Generator[string]{paths, folders}).Draw(t, "kind")
				from, to := kind.Draw(t, "from"), kind.Draw(t, "to")
				for _, name := range slices.Sorted(maps.Keys(disk)) {
					if file := disk[name]; strings.HasPrefix(name+"/", from+"/") {
						delete(disk, name)
						disk[to+name[len(from):]] = file
					}
				}
				changed(t, from, to)
			},
			"type": func(t *rapid.T) {
				name := paths.Draw(t, "path")
				buffers[name] = texts.Draw(t, "text")
				carried = withBuffer(t, carried, name, buffers[name])
			},
			"close": func(t *rapid.T) {
				name := paths.Draw(t, "path")
				next, err := carried.WithBuffer(name, nil)
				fixture.NoError(t, err)
				carried = next
				delete(buffers, name)
			},
			"": func(t *rapid.T) {
				// Asking about a part, or about nothing, leaves the snapshot partly read.
				request := validator.Request{
					Paths: []string{rapid.OneOf(rapid.Just("."), paths).Draw(t, "asked")}, Fix: true,
				}
				whole := maps.Clone(disk)
				maps.Copy(whole, buffers.FS())
				got, gotErr := carried.Validate(t.Context(), request)
				want, wantErr := newValidator(t, whole).Validate(t.Context(), request)
				fixture.Equal(t, "error", fmt.Sprint(gotErr), fmt.Sprint(wantErr))
				fixture.Equal(t, "report", got, want, cmp.AllowUnexported(validator.Link{}, validator.Fix{}),
					cmp.Comparer(func(a, b parser.ParsedDocument) bool {
						return a == b || a != nil && b != nil && a.Content() == b.Content()
					}))
			},
		})
	})
}

// BenchmarkEditedBuffer checks one keystroke's buffer, with a mistyped wikilink,
// on a warm snapshot of 20,000 notes.
func BenchmarkEditedBuffer(b *testing.B) {
	const name = "2010/2010-06-15.md"
	notes := fixture.Journal(20_000)
	notes["Garden plan.md"] = ""
	s := newValidator(b, notes.OnDisk(b)).Snapshot()
	findingsOf(b, withBuffer(b, s, name, "[[warm up]]"))
	keystrokes := 0
	for b.Loop() {
		keystrokes++
		s = withBuffer(b, s, name,
			fmt.Sprintf("%s\n[[2030-01-02#Desk work]] [[Gardne plan]] %d", notes[name], keystrokes))
		if found := findingsOf(b, s, name); len(found) != 1 || !strings.HasSuffix(found[0], "Garden plan") {
			b.Fatalf("findings: %q", found)
		}
	}
}

func TestFilesKeepTheirPathsWhenTheFolderOfABufferBecomesASymlink(t *testing.T) {
	files := fixture.Files{"a/x.md": "", "b/y.md": ""}.FS()
	s, err := newValidator(t, files).Snapshot().WithBuffer("a/new.md", []byte("New.\n"))
	fixture.NoError(t, err)
	delete(files, "a/x.md")
	files["a"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("b")}
	s, err = s.Refresh(t.Context())
	fixture.NoError(t, err)
	got, err := s.Files(t.Context(), validator.Request{})
	fixture.NoError(t, err)
	fixture.Equal(t, "files", got, []string{"a/new.md", "a/y.md", "b/y.md"})
}
