package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/tokens"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestServerChoosesItsRoot(t *testing.T) {
	home, project := t.TempDir(), t.TempDir()
	fixture.Files{"a.md": "At home.", ".git/HEAD": "", "notes/b.md": ""}.Write(t, home)
	fixture.Files{"a.md": "In the project."}.Write(t, project)
	server := func(dir, projectDir string, args ...string) *exec.Cmd {
		command := exec.Command("mdpluck", append([]string{"mcp"}, args...)...)
		command.Dir = dir
		command.Env = append(command.Environ(), "HOME="+home, "USERPROFILE="+home, "CLAUDE_PROJECT_DIR="+projectDir)
		return command
	}
	top := filepath.VolumeName(home) + string(filepath.Separator)

	for command, want := range map[*exec.Cmd]string{
		server(project, ""):                   "In the project.",
		server(home, project):                 "In the project.",
		server(project, home, "--scope", "."): "In the project.",
		server(project, "", "--scope", home):  "At home.",
	} {
		text, _ := call(t, connect(t, command), "show", arguments{"target": "a.md"})
		fixture.Equal(t, fmt.Sprint(command, " in ", command.Dir), text, "# a.md lines 1-1\n"+want)
	}
	for command, want := range map[*exec.Cmd]string{
		server(top, "", "--scope", "."):          "the whole disk",
		server(top, ""):                          "the whole disk",
		server(home, project, "--scope", "."):    "the home folder",
		server(filepath.Join(home, "notes"), ""): "the home folder",
		server(project, home):                    "the home folder",
	} {
		printed, _ := command.CombinedOutput()
		fixture.Equal(t, "exit status", command.ProcessState.ExitCode(), exitFailed)
		fixture.Equal(t, want+" in "+string(printed), strings.Contains(string(printed), want+": give --scope"), true)
	}
}

func TestServersAnswersAreBounded(t *testing.T) {
	var dense strings.Builder // It has far fewer than three bytes to a token.
	for n := range 5000 {
		fmt.Fprintf(&dense, "%d,é;", n%7)
	}
	files := fixture.Files{
		"line.txt":  "Short.\n" + dense.String() + "\nEnd.",
		"broken.md": strings.Repeat("[a](1/2/3/4/5.md)\n", 900),
	}
	root := t.TempDir()
	files.Write(t, root)
	session := connect(t, exec.Command("mdpluck", "mcp", "--scope", root))
	bounded := func(tool string, in arguments) string {
		t.Helper()
		text, isError := call(t, session, tool, in)
		count, err := tokens.Count(text)
		fixture.NoError(t, err)
		if isError || count > 8000 {
			t.Fatalf("%s %v: %d tokens: %.200s", tool, in, count, text)
		}
		return text
	}
	fixture.Equal(t, "advice", strings.HasSuffix(bounded("validate", nil), "Give fewer paths.]"), true)

	// A model that follows the advice gets all the text, once.
	advice := regexp.MustCompile(`\n\[\d+ more bytes were cut. (?:Show (\S+) for|.* offset (\d+)).*$`)
	got, in := "", arguments{"target": "line.txt"}
	for range 10 {
		_, text, _ := strings.Cut(bounded("show", in), "\n")
		got += advice.ReplaceAllString(text, "")
		next := advice.FindStringSubmatch(text)
		if next == nil {
			break
		}
		in["offset"], _ = strconv.Atoi(next[2])
		if next[1] != "" {
			in["target"] = next[1]
		}
	}
	fixture.Equal(t, "text", got, files["line.txt"])

	huge := strings.Repeat("a/", 20_000)
	for want, in := range map[string]arguments{
		"b.md: ":           {"target": huge + "b.md"},
		"properties":       {"target": "line.txt", huge: 1},
		"outside the text": {"target": "line.txt", "offset": 1 << 20},
	} {
		text, isError := call(t, session, "show", in)
		if !isError || len(text) > 2100 || !strings.Contains(text, want) {
			t.Errorf("error %v of %d bytes, want %q: %.2100s", isError, len(text), want, text)
		}
	}
}

func TestServersSchemasHaveOneTypeEach(t *testing.T) {
	session := connect(t, exec.Command("mdpluck", "mcp", "--scope", t.TempDir()))
	listed, err := session.ListTools(t.Context(), nil)
	fixture.NoError(t, err)
	schemas, err := json.Marshal(listed.Tools)
	fixture.NoError(t, err)
	fixture.Equal(t, "lists of types", strings.Count(string(schemas), `"type":[`), 0)
	fixture.Equal(t, "arrays", strings.Count(string(schemas), `"type":"array"`), 3)

	text, isError := call(t, session, "validate", arguments{"paths": nil})
	fixture.Equal(t, "null paths give "+text, isError, false)
}
