package lspserver

import (
	"context"
	"errors"
	"slices"
	"sort"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor/quote"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// menu gathers the actions for a selection.
type menu struct {
	*file
	selection parser.Span
	actions   []protocol.CodeAction
}

func codeActions(ctx context.Context, st *state, params *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	f, err := st.fileOf(ctx, params.TextDocument)
	only := params.Context.Only
	isWanted := len(only) == 0 || slices.Contains(only, protocol.CodeActionKindQuickFix)
	if err != nil || !isWanted || !f.isChecked(ctx, f.name) {
		return nil, err
	}
	m := &menu{file: f, selection: f.text.span(params.Range), actions: []protocol.CodeAction{}}
	if err := m.addRepairs(ctx); err != nil {
		return nil, err
	}
	err = m.addQuotes(ctx)
	return m.actions, err
}

// add adds an action that makes some fixes, and returns it.
func (m *menu) add(ctx context.Context, title string, fixes ...validator.Fix) (*protocol.CodeAction, error) {
	edit := new(protocol.WorkspaceEdit)
	kind := protocol.CodeActionKindQuickFix
	m.actions = append(m.actions, protocol.CodeAction{Title: title, Kind: &kind, Edit: edit})
	return &m.actions[len(m.actions)-1], m.addFixes(ctx, edit, fixes...)
}

// addRepairs adds the certain fix and the suggestion of each selected fault.
func (m *menu) addRepairs(ctx context.Context) error {
	request := validator.Request{Paths: []string{m.name}, FindingsOnly: true, Diagnose: true}
	report, err := m.snapshot.Validate(ctx, request)
	if err != nil {
		return err
	}
	faults := slices.DeleteFunc(report.Diagnostics, func(d validator.Diagnostic) bool {
		return d.Path != m.name || d.Link == nil || !touches(spanOf(d.Range), m.selection)
	})
	if len(faults) == 0 {
		return nil
	}
	certain, err := m.certainEdits(ctx)
	if err != nil {
		return err
	}
	for _, d := range faults {
		var edits []validator.Edit
		i := sort.Search(len(certain), func(i int) bool { return certain[i].Span.End >= d.Link.Destination.Start })
		isCertain := i < len(certain) && touches(certain[i].Span, d.Link.Destination)
		if isCertain {
			edits = append(edits, certain[i])
		}
		if d.Replacement != nil {
			edits = append(edits, validator.Edit{Span: spanOf(d.Replacement.Range), Text: d.Replacement.Text})
		}
		for n, edit := range slices.Compact(edits) {
			fix := validator.Fix{Path: m.name, Edits: []validator.Edit{edit}}
			action, err := m.add(ctx, "Change to "+edit.Text, fix)
			if err != nil {
				return err
			}
			action.Diagnostics = []protocol.Diagnostic{m.diagnostic(ctx, d)}
			action.IsPreferred = new(isCertain && n == 0)
		}
	}
	if len(certain) > 1 {
		title := "Make all " + wording.Count(len(certain), "certain repair") + " in this file"
		_, err = m.add(ctx, title, validator.Fix{Path: m.name, Edits: certain})
	}
	return err
}

// certainEdits returns the edits that "validate --fix" would make in the file.
func (m *menu) certainEdits(ctx context.Context) ([]validator.Edit, error) {
	past, err := m.head(ctx)
	if err != nil {
		return nil, err
	}
	request := validator.Request{Paths: []string{m.name}, FindingsOnly: true, Fix: true, Past: past}
	report, err := m.snapshot.Validate(ctx, request)
	if err != nil {
		return nil, err
	}
	for _, fix := range report.Fixes {
		if m.uriOf(fix.Path) == m.uriOf(m.name) {
			return fix.Edits, nil
		}
	}
	return nil, nil
}

// head returns the last commit, which guides the CLI's repairs too. It is nil if there is none.
func (v *view) head(ctx context.Context) (*validator.Past, error) {
	past, err := v.workspace.Past(ctx, "HEAD")
	if errors.Is(err, workspace.ErrNoHistory) {
		return nil, nil
	}
	return past, err
}

// addQuotes adds what "sync" would do to the file, if the selection is in a stale quote.
func (m *menu) addQuotes(ctx context.Context) error {
	request := quote.Request{Paths: []string{m.name}}
	result, err := quote.Sync(ctx, m.snapshot, request)
	if err != nil || !m.selectsQuote(result) {
		return err
	}
	// Git is run only now, since some editors ask for actions whenever the cursor moves.
	if request.Past, err = m.head(ctx); err != nil {
		return err
	}
	if result, err = quote.Sync(ctx, m.snapshot, request); err != nil || len(result.Fixes) == 0 {
		return err
	}
	count := strings.TrimPrefix(wording.Count(len(result.Updates), "stale quote"), "1 ")
	_, err = m.add(ctx, "Update the "+count+" in this file", result.Fixes...)
	return err
}

// selectsQuote reports whether the selection touches a stale quote, or the link before it.
func (m *menu) selectsQuote(result *quote.Result) bool {
	for _, fix := range result.Fixes {
		for _, edit := range fix.Edits {
			if touches(edit.Span, m.selection) {
				return true
			}
		}
	}
	return slices.ContainsFunc(result.Updates, func(u quote.Update) bool {
		return touches(m.text.span(m.text.lines(u.Line, u.Line)), m.selection)
	})
}
