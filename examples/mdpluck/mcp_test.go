package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

type arguments map[string]any

// connect starts a server, which ends with the test.
func connect(t *testing.T, command *exec.Cmd) *mcp.ClientSession {
	t.Helper()
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	fixture.NoError(t, err)
	t.Cleanup(func() { fixture.NoError(t, session.Close()) })
	return session
}

func call(t *testing.T, session *mcp.ClientSession, tool string, in arguments) (text string, isError bool) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: in})
	fixture.NoError(t, err)
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func TestServer(t *testing.T) {
	root := t.TempDir()
	fixture.Files{
		"a.md":            "# Plan\n\nSee [keys](b.md#keys), [this](gone.md) and [env](.env#L1).\n\nDig. #work\n",
		"b.md":            "# B\n\n## Keys\n\nRotate keys weekly.\n",
		"guide/long.md":   strings.Repeat("Three tokens\n", 3000),
		"cites-whole.md":  "[b](b.md)",
		"cites-secret.md": "[env](.env#L1)",
		".env":            "SECRET=hunter2",
		"k.txt":           "-----BEGIN PRIVATE KEY-----\nhunter2",
	}.Write(t, root)
	session := connect(t, exec.Command("mdpluck", "mcp", "--scope", root))
	expect := func(tool string, in arguments, isError bool, want string) {
		t.Helper()
		text, failed := call(t, session, tool, in)
		if failed != isError || !strings.Contains(text, want) || strings.Contains(text, "hunter2") {
			t.Errorf("%s %v: error %v and %.300q, want %q", tool, in, failed, text, want)
		}
	}
	expect("extract", arguments{"source": "a.md#plan", "query": "keys"}, false, "Rotate keys weekly.")
	expect("show", arguments{"target": filepath.Join(root, "b.md") + ":5"}, false, "lines 5-5\nRotate")
	expect("show", arguments{"target": "guide/long.md"}, false, "-3000 for the rest")
	expect("outline", arguments{"path": "b.md"}, false, "3-5   Keys\n")
	expect("outline", arguments{"path": ".", "level": 1}, false, "b.md:\n1-5 B\ncites")
	expect("outline", arguments{"path": "b.md", "level": -1}, true, "level is negative")
	expect("locate", arguments{"query": "when to rotate?"}, false, "lines 1-5 in #b (B)")
	expect("compile", arguments{"query": "work", "paths": []string{"a.md"}}, false, "Dig.")
	expect("validate", arguments{}, false, "gone.md")

	expect("show", arguments{"target": "b.md#kyes"}, true, "did you mean #keys")
	expect("show", arguments{"target": "long.md"}, true, "did you mean guide/long.md")
	expect("show", arguments{"target": "../x.md"}, true, "outside the root")
	expect("show", arguments{"path": "b.md"}, true, "path")
	expect("extract", arguments{"source": "a.md", "max_tokens": -1}, true, "max_tokens is negative")
	expect("extract", arguments{"source": "a.md", "depth": -1}, true, "depth is negative")
	for _, secret := range []string{".env", "k.txt"} {
		expect("show", arguments{"target": secret}, true, "secret")
		expect("extract", arguments{"source": secret}, true, "secret")
		expect("locate", arguments{"query": "secret private key", "paths": []string{secret}}, false, "may be a secret")
	}

	// Messages name the tools' arguments and not the CLI's flags, but a user's words stay.
	expect("extract", arguments{"source": "cites-whole.md"}, false, "Full-file links require full_files (1 of 1 link)")
	expect("extract", arguments{"source": "cites-secret.md"}, false, "secret: its name starts with .env (1 of 1 link)")
	expect("show", arguments{"target": "Options.Root --max-tokens.md"}, true, "Options.Root --max-tokens.md: ")

	// Further words, dot folders and cited paths.
	fixture.Files{".kiro/story.md": "Quinces go by [Source: b.md#keys]."}.Write(t, root)
	expect("locate", arguments{"query": "fruit", "also": "quinces"}, false, ".kiro/story.md")
	expect("extract", arguments{"source": "a.md", "also": "keys"}, true, "also goes with query")
	expect("extract", arguments{"source": ".kiro/story.md", "cite_paths": true}, false, "Rotate keys weekly.")
	expect("extract", arguments{"source": ".kiro/story.md"}, false, "cite_paths would find 1 link")
	expect("refs", arguments{"target": "b.md#keys", "cite_paths": true}, false, ".kiro/story.md")
	expect("validate", arguments{"paths": []string{".kiro"}, "cite_paths": true}, false, "1 link in 1 file")
	expect("validate", arguments{"paths": []string{".kiro"}, "cite_paths": nil}, false, "0 links in 1 file")

	// Shapes, and shrinking.
	fixture.Files{
		"big.md":   "# Big\n\nThe lead.\n\n" + strings.Repeat("Filler.\n", 500) + "\n## Late\n\n```\nrun()\n```\n",
		"cites.md": "[big](big.md#big)",
	}.Write(t, root)
	expect("extract", arguments{"source": "cites.md", "take": "code", "max_tokens": 200}, false, "run()")
	expect("extract", arguments{"source": "cites.md", "take": "most"}, true, "lead")
	expect("extract", arguments{"source": "cites.md", "max_tokens": 300}, false, "The lead.")
	whole, _ := call(t, session, "extract", arguments{"source": "cites.md", "max_tokens": 300, "shrink": false})
	fixture.Equal(t, "a lead without shrink", strings.Contains(whole, "The lead."), false)

	// A pack says what more there is to be had.
	fixture.Files{"mixed.md": "[a](big.md#late)\n[b](big.md#laet)\n[c](big.md)"}.Write(t, root)
	expect("extract", arguments{"source": "mixed.md"}, false, "[At mixed.md:2, did you mean #late?]")
	expect("extract", arguments{"source": "mixed.md"}, false, "1 link to whole files. Set full_files")
	expect("extract", arguments{"source": "big.md"}, false, "Show the source")

	// Each call sees the files as they are then.
	fixture.Files{"b.md": "# B\n\n## Keys\n\nRotate keys yearly.\n", "c.md": "[[b#Keys]]"}.Write(t, root)
	expect("show", arguments{"target": "b.md#keys"}, false, "yearly")
	expect("locate", arguments{"query": "yearly"}, false, "Rotate keys yearly.")
	fixture.Files{"d.md": "Text (--no-ignore allows it)."}.Write(t, root)
	expect("show", arguments{"target": "d.md"}, false, "Text (--no-ignore allows it).")
	expect("refs", arguments{"target": "b.md#keys"}, false, "c.md:1:1: [[b#Keys]]")
}
