package lspserver

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"

	"github.com/mdpluck/mdpluck/validator"
)

func completion(ctx context.Context, st *state, params *protocol.CompletionParams) (*protocol.CompletionList, error) {
	f, err := st.fileOf(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	offset := f.text.offset(params.Position)
	found, err := f.snapshot.Complete(ctx, f.name, offset)
	// The library has filtered and ranked them, and does so again after each key.
	list := &protocol.CompletionList{IsIncomplete: len(found) > 0, Items: []protocol.CompletionItem{}}
	for rank, c := range found {
		item := protocol.CompletionItem{
			Label:    c.Text,
			Kind:     protocol.CompletionItemKindFile,
			Detail:   protocol.NewOptional(c.Target.Path),
			SortText: protocol.NewOptional(fmt.Sprintf("%03d", rank)),
			// Some editors drop an item that does not start with what is typed.
			FilterText: protocol.NewOptional(f.text.content[c.Span.Start:offset] + c.Text),
			TextEdit:   &protocol.TextEdit{Range: f.text.rangeOf(c.Span), NewText: c.Text},
		}
		if c.Target.AnchorType != "" {
			item.Kind = kindOfAnchor(c.Target.AnchorType)
			item.Documentation = f.preview(c.Target)
		}
		list.Items = append(list.Items, item)
	}
	return list, err
}

func kindOfAnchor(anchor validator.AnchorType) protocol.CompletionItemKind {
	if anchor == validator.AnchorSymbol {
		return protocol.CompletionItemKindFunction
	}
	return protocol.CompletionItemKindReference
}
