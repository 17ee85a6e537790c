package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

// treeCase is a small tree, and what the CLI must answer about it. The cases are in
// testdata/cases. In an expected value, "<null>" stands for null or for a missing file,
// and a JSON string that ends in "..." matches any string that starts so.
type treeCase struct {
	Name, Why string
	// These three are keyed by path. In a file, {filler} stands for 500 words.
	Files, Symlinks, Encodings map[string]string

	// Edits are written after Files have been committed to Git. "<null>" removes a file.
	Edits map[string]string

	// First has command lines to run before the rest.
	First [][]string

	// Verdicts and Contents are the status and the extracted text of each link in the file Src.
	Src, Flavor        string
	Verdicts, Contents []string

	// Run is a command line. The fields after Stdin say what it must print and leave behind.
	Run         []string
	Stdin       string
	Exit        int
	Stdout      *string
	StdoutHas   []string            `toml:"stdout_has"`
	StdoutLacks []string            `toml:"stdout_lacks"`
	StderrHas   []string            `toml:"stderr_has"`
	StderrLacks []string            `toml:"stderr_lacks"`
	Texts       []string            // of each link in a JSON pack
	XMLTexts    []string            `toml:"xml_texts"`
	After       map[string]string   // whole files
	AfterHas    map[string][]string `toml:"after_has"`
	JSON        map[string]any      // by dotted path, with "*" for every item
}

func TestCases(t *testing.T) {
	suites, err := filepath.Glob("testdata/cases/*.toml")
	fixture.NoError(t, err)
	for _, name := range suites {
		var suite struct {
			Files map[string]string
			Case  []treeCase
		}
		fixture.NoError(t, toml.NewDecoder(strings.NewReader(read(t, name))).DisallowUnknownFields().Decode(&suite))
		for _, c := range suite.Case {
			t.Run(strings.TrimSuffix(filepath.Base(name), ".toml")+"/"+c.Name, func(t *testing.T) {
				t.Parallel()
				c.check(t, c.writeTree(t, suite.Files))
			})
		}
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	fixture.NoError(t, err)
	return string(data)
}

// mdpluck runs the CLI in a folder, and ends the test unless it exits with wantExit.
func mdpluck(t *testing.T, dir, stdin string, wantExit int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	command := exec.CommandContext(t.Context(), "mdpluck", args...)
	command.Dir = dir
	command.Stdin = strings.NewReader(stdin)
	command.Stdout, command.Stderr = &out, &errs
	if err := command.Run(); command.ProcessState.ExitCode() != wantExit {
		t.Fatalf("%q: %v, want exit status %d\n%s", args, err, wantExit, &errs)
	}
	return out.String(), errs.String()
}

// writeTree writes the case's files over those that are common to its suite.
func (c treeCase) writeTree(t *testing.T, common map[string]string) (root string) {
	encodings := map[string]encoding.Encoding{
		"":          encoding.Nop,
		"utf-16":    unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"utf-16-le": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"cp1252":    charmap.Windows1252,
	}
	var filler []string
	for i := range 500 {
		filler = append(filler, fmt.Sprint("word", i))
	}
	files := fixture.Files{}
	maps.Copy(files, common)
	maps.Copy(files, c.Files)
	for name, text := range files {
		text = strings.ReplaceAll(text, "{filler}", strings.Join(filler, " "))
		encoded, err := encodings[c.Encodings[name]].NewEncoder().String(text)
		fixture.NoError(t, err)
		files[name] = encoded
	}
	for name, target := range c.Symlinks {
		files[name] = "-> " + target
	}
	root = filepath.Join(t.TempDir(), "root")
	files.Write(t, root)
	if c.Edits != nil {
		fixture.Commit(t, root)
		fixture.Files(c.Edits).Write(t, root)
	}
	for name, text := range c.Edits {
		if text == "<null>" {
			fixture.NoError(t, os.Remove(filepath.Join(root, name)))
		}
	}
	return root
}

func (c treeCase) check(t *testing.T, root string) {
	for _, args := range c.First {
		mdpluck(t, root, "", exitDone, args...)
	}
	source := []string{cmp.Or(c.Src, "src.md"), "--scope", ".", "--flavor", cmp.Or(c.Flavor, "mixed")}
	if c.Verdicts != nil {
		exit := exitDone
		if slices.Contains(c.Verdicts, "error") {
			exit = exitFindings
		}
		report, _ := mdpluck(t, root, "", exit, append([]string{"validate", "--format", "json"}, source...)...)
		expectJSON(t, report, "links.*.validation.status", c.Verdicts)
	}
	if c.Contents != nil {
		result, _ := mdpluck(t, root, "", exitDone, append([]string{"extract"}, source...)...)
		fixture.Equal(t, "contents", linkTexts(t, result), c.Contents)
	}
	if c.Run != nil {
		c.checkRun(t, root)
	}
}

func (c treeCase) checkRun(t *testing.T, root string) {
	stdout, stderr := mdpluck(t, root, c.Stdin, c.Exit, c.Run...)
	expectParts := func(text string, parts []string, want bool) {
		for _, part := range parts {
			fixture.Equal(t, fmt.Sprintf("%q in %q", part, text), strings.Contains(text, part), want)
		}
	}
	expectParts(stdout, c.StdoutHas, true)
	expectParts(stdout, c.StdoutLacks, false)
	expectParts(stderr, c.StderrHas, true)
	expectParts(stderr, c.StderrLacks, false)
	if c.Stdout != nil {
		fixture.Equal(t, "stdout", stdout, *c.Stdout)
	}
	for path, want := range c.JSON {
		expectJSON(t, stdout, path, want)
	}
	if c.Texts != nil {
		fixture.Equal(t, "texts", linkTexts(t, stdout), c.Texts)
	}
	if c.XMLTexts != nil {
		var context struct {
			Excerpts []string `xml:"excerpt"`
		}
		fixture.NoError(t, xml.Unmarshal([]byte(stdout), &context))
		fixture.Equal(t, "excerpts", context.Excerpts, c.XMLTexts)
	}
	for name, want := range c.After {
		got, ok := fixture.Read(t, root)[name]
		if !ok {
			got = "<null>"
		}
		fixture.Equal(t, name, got, want)
	}
	for name, parts := range c.AfterHas {
		expectParts(read(t, filepath.Join(root, name)), parts, true)
	}
}

// linkTexts returns the text of each link in a JSON pack.
func linkTexts(t *testing.T, output string) []string {
	var result extractor.Result
	fixture.NoError(t, json.Unmarshal([]byte(output), &result))
	return fixture.Map(result.Links, func(link extractor.Link) string {
		for _, entry := range result.ContentIndex {
			if entry.ID == link.ContentID {
				part := cmp.Or(link.Range, &extractor.Range{End: entry.ContentLength})
				return string([]rune(entry.Content)[part.Start:part.End])
			}
		}
		return "<null>"
	})
}

// expectJSON checks the value at a dotted path of some JSON. It parses that as YAML, whose
// nodes keep the order of keys.
func expectJSON(t *testing.T, output, path string, want any) {
	var document yaml.Node
	fixture.NoError(t, yaml.Unmarshal([]byte(output), &document))
	var plain any // want, with the types that JSON decodes to
	data, err := json.Marshal(want)
	fixture.NoError(t, err)
	fixture.NoError(t, json.Unmarshal(data, &plain))
	fixture.Equal(t, path, normalize(pick(t, document.Content[0], strings.Split(path, ".")), plain), plain)
}

// pick returns the value that the keys lead to. The key "*" gives a list, with a value for each child.
func pick(t *testing.T, node *yaml.Node, keys []string) (value any) {
	if len(keys) == 0 {
		fixture.NoError(t, node.Decode(&value))
		return value
	}
	all := []any{}
	for i, child := range node.Content {
		key := strconv.Itoa(i)
		if node.Kind == yaml.MappingNode {
			if i%2 == 0 {
				continue
			}
			key = node.Content[i-1].Value
		}
		if key == keys[0] {
			return pick(t, child, keys[1:])
		}
		all = append(all, pick(t, child, keys[1:]))
	}
	if keys[0] != "*" {
		return "<missing>"
	}
	return all
}

// normalize rewrites a decoded value in the notation of expected ones, so that the two can be compared.
func normalize(got, want any) any {
	switch got := got.(type) {
	case nil:
		return "<null>"
	case int:
		return float64(got)
	case string:
		text, _ := want.(string)
		if prefix, ok := strings.CutSuffix(text, "..."); ok && strings.HasPrefix(filepath.ToSlash(got), prefix) {
			return text
		}
	case []any:
		wanted, _ := want.([]any)
		for i := range min(len(got), len(wanted)) {
			got[i] = normalize(got[i], wanted[i])
		}
	case map[string]any:
		for key, member := range got {
			got[key] = normalize(member, nil)
		}
	}
	return got
}
