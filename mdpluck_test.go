package mdpluck_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

const module = "github.com/mdpluck/mdpluck/"

func output(t *testing.T, name string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), name, args...)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", name, args, err, &stderr)
	}
	return string(stdout)
}

// TestREADME runs the README's commands and its program, and compares what they
// print with what it shows.
func TestREADME(t *testing.T) {
	readme, err := os.ReadFile("README.md")
	fixture.NoError(t, err)
	dir := t.TempDir()
	t.Setenv("GOBIN", dir)
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))

	var languages []string
	var printed string
	for _, fence := range regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$").FindAllStringSubmatch(string(readme), -1) {
		language, text := fence[1], fence[2]
		languages = append(languages, language)
		switch language {
		case "sh":
			output(t, "sh", "-ec", strings.ReplaceAll(text, "go test ", "go list ")) // This is that test run.
		case "markdown":
			sample, err := os.ReadFile("examples/sample/plan.md")
			fixture.NoError(t, err)
			fixture.Equal(t, "the sample has the quoted text", strings.Contains(string(sample), text), true)
		case "go":
			if !strings.Contains(text, "package main") {
				continue // It is a quote of an example, which has its own test.
			}
			fixture.Files{"main.go": text}.Write(t, dir)
			printed = output(t, "go", "run", filepath.Join(dir, "main.go"))
		case "text":
			fixture.Equal(t, "the program's output", printed, text)
		case "console":
			for _, step := range strings.Split("\n"+text, "\n$ ")[1:] {
				command, want, _ := strings.Cut(step, "\n")
				fixture.Equal(t, command, strings.TrimSpace(output(t, "sh", "-c", command)), strings.TrimSpace(want))
			}
		}
	}
	fixture.Equal(t, "blocks", languages, []string{"sh", "markdown", "go", "text", "go", "go", "console"})
}

func TestREADMEsJobsRun(t *testing.T) {
	readme, err := os.ReadFile("README.md")
	fixture.NoError(t, err)
	bin, sample := t.TempDir(), fixture.Read(t, "examples/sample")
	output(t, "go", "build", "-o", bin, "./examples/mdpluck")
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	jobs := regexp.MustCompile("\\| `(mdpluck .*)` \\|").FindAllStringSubmatch(string(readme), -1)
	if len(jobs) == 0 {
		t.Fatal("the table of jobs was not found")
	}
	t.Chdir(t.TempDir())
	sample.Write(t, ".")
	fixture.Commit(t, ".")
	for _, job := range jobs {
		output(t, "sh", "-c", job[1])
	}
}

func TestManualHasNoBrokenLink(t *testing.T) {
	v, err := validator.New(os.DirFS("."), validator.WithFlavor(parser.GitHub))
	fixture.NoError(t, err)
	report, err := v.Validate(t.Context(), validator.Request{Paths: []string{"README.md", "docs"}})
	fixture.NoError(t, err)
	fixture.Equal(t, "findings", fixture.Map(report.Findings, validator.Finding.String), nil)
}

func TestExtractorLinksNothingHeavy(t *testing.T) {
	heavy := regexp.MustCompile(`(?m)^(net/http|github.com/(tiktoken-go|spf13|modelcontextprotocol)/.*|go.lsp.dev/.*|` +
		module + `extractor/tokens)$`)
	linked := output(t, "go", "list", "-deps", "./extractor", "./extractor/render", "./extractor/compile")
	fixture.Equal(t, "the library", heavy.FindAllString(linked, -1), nil)
	// The CLI links them all, which shows that the pattern finds them.
	inCLI := heavy.FindAllString(output(t, "go", "list", "-deps", "./examples/mdpluck"), -1)
	for _, name := range []string{
		"net/http", "github.com/spf13/cobra", "github.com/tiktoken-go/tokenizer/codec", "go.lsp.dev/protocol",
	} {
		fixture.Equal(t, name+" in the CLI", slices.Contains(inCLI, name), true)
	}
}

func TestParserLinksNoGeneratorAndNoIgnoreLibrary(t *testing.T) {
	names := []string{module + "internal/engine/site", module + "internal/tree", "gitignore", "doublestar"}
	inParser := output(t, "go", "list", "-deps", "./parser")
	inValidator := output(t, "go", "list", "-deps", "./validator")
	for _, name := range names {
		fixture.Equal(t, "parser links "+name, strings.Contains(inParser, name), false)
		fixture.Equal(t, "validator links "+name, strings.Contains(inValidator, name), true)
	}
}
