package lspserver

import (
	"context"
	"path"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// A preview is cut to about one screen.
const (
	maxPreviewLines = 24
	maxPreviewBytes = 2400
)

func hover(ctx context.Context, st *state, params *protocol.HoverParams) (*protocol.Hover, error) {
	c, err := st.cursorAt(ctx, params.TextDocumentPositionParams)
	if err != nil || c.link == nil || c.link.Target.Path == "" {
		return nil, err
	}
	target := c.link.Target
	if target.AnchorType == "" && c.link.Status != validator.StatusError {
		// A picture or a secret has no text to show, and gets just its path.
		if whole, err := c.snapshot.Find(ctx, target.Path, ""); err == nil {
			target = whole.Target
			target.Text = target.Text[parser.Body(target.Document).Start:]
		}
	}
	return &protocol.Hover{Contents: c.preview(target)}, nil
}

// preview shows a target's path, and the start of its text.
func (v *view) preview(target validator.Target) *protocol.MarkupContent {
	text := cutToScreen(strings.Trim(target.Text, "\r\n"))
	if !v.client.showsMarkdown {
		value := strings.TrimSpace(target.Path + "\n\n" + text)
		return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: value}
	}
	if target.Document == nil && text != "" {
		fence := fenceFor(text, "```")
		text = fence + strings.TrimPrefix(path.Ext(target.Path), ".") + "\n" + text + "\n" + fence
	}
	ticks := fenceFor(target.Path, "`")
	value := strings.TrimSpace(ticks + " " + target.Path + " " + ticks + "\n\n" + text)
	return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: value}
}

// fenceFor lengthens a run of backticks until the text does not have it.
func fenceFor(text, fence string) string {
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}

func cutToScreen(text string) string {
	shown := strings.ToValidUTF8(text[:min(len(text), maxPreviewBytes)], "")
	if lines := strings.SplitAfter(shown, "\n"); len(lines) > maxPreviewLines {
		shown = strings.Join(lines[:maxPreviewLines], "")
	}
	if len(shown) < len(text) {
		shown += "…"
	}
	return shown
}
