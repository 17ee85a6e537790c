package lspserver

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/mdpluck/mdpluck/validator"
)

// maxSymbols bounds the answer to a search of all headings. To see others, a user types on.
const maxSymbols = 500

// documentSymbols gives a Markdown file's outline. Code has servers of its own.
func documentSymbols(
	ctx context.Context, st *state, params *protocol.DocumentSymbolParams,
) (protocol.DocumentSymbolResult, error) {
	f, err := st.fileOf(ctx, params.TextDocument)
	if err != nil || !f.isMarkdown(ctx, f.name) {
		return nil, err
	}
	outline, err := f.snapshot.Outline(ctx, f.name)
	if err != nil {
		return nil, err
	}
	if st.client.nestsSymbols {
		return f.nest(outline.Headings), nil
	}
	found := protocol.SymbolInformationSlice{}
	for _, h := range outline.Headings {
		found = append(found, f.symbol(f.name, h))
	}
	return found, nil
}

// nest puts each heading below the one before it that has a lower level.
func (f *file) nest(headings []validator.Heading) protocol.DocumentSymbolSlice {
	symbols := protocol.DocumentSymbolSlice{}
	for len(headings) > 0 {
		h, end := headings[0], 1
		for end < len(headings) && headings[end].Level > h.Level {
			end++
		}
		symbols = append(symbols, protocol.DocumentSymbol{
			Name:           titleOf(h),
			Kind:           protocol.SymbolKindString,
			Range:          f.text.lines(h.StartLine, h.EndLine),
			SelectionRange: f.text.lines(h.StartLine, h.StartLine),
			Children:       f.nest(headings[1:end]),
		})
		headings = headings[end:]
	}
	return symbols
}

// titleOf is never empty, which the protocol forbids.
func titleOf(h validator.Heading) string { return cmp.Or(h.Text, strings.Repeat("#", h.Level)) }

func (v *view) symbol(name string, h validator.Heading) protocol.SymbolInformation {
	start := protocol.Position{Line: uint32(h.StartLine - 1)}
	return protocol.SymbolInformation{
		BaseSymbolInformation: protocol.BaseSymbolInformation{
			Name: titleOf(h), Kind: protocol.SymbolKindString, ContainerName: &name,
		},
		Location: protocol.Location{URI: v.uriOf(name), Range: protocol.Range{Start: start, End: start}},
	}
}

// workspaceSymbols lists the headings that have each word of the query, in any letter case.
func workspaceSymbols(
	ctx context.Context, st *state, params *protocol.WorkspaceSymbolParams,
) (protocol.SymbolInformationSlice, error) {
	words := strings.Fields(strings.ToLower(params.Query))
	found := protocol.SymbolInformationSlice{}
	for _, v := range st.views() {
		outlines, err := v.snapshot.Outlines(ctx, validator.OutlineRequest{Path: "."})
		if err != nil {
			return nil, err
		}
		for _, outline := range outlines {
			for _, h := range outline.Headings {
				isMissing := func(word string) bool { return !strings.Contains(strings.ToLower(h.Text), word) }
				if len(found) < maxSymbols && !slices.ContainsFunc(words, isMissing) {
					found = append(found, v.symbol(outline.Path, h))
				}
			}
		}
	}
	return found, nil
}
