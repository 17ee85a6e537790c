package lspserver

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/validator"
)

var errNothingToRename = errors.New("only a heading or a block's id can be renamed, here or through a link to it")

// renamed is the anchor that a rename at a cursor is about.
type renamed struct {
	*cursor
	path   string
	anchor *validator.Anchor
}

func (st *state) renamedAt(ctx context.Context, params protocol.TextDocumentPositionParams) (*renamed, error) {
	c, err := st.cursorAt(ctx, params)
	if err != nil {
		return nil, err
	}
	name, anchor, err := c.subject(ctx)
	if err == nil && (anchor == nil || anchor.Type == validator.AnchorSymbol) {
		err = errNothingToRename
	}
	return &renamed{c, name, anchor}, err
}

func prepareRename(
	ctx context.Context, st *state, params *protocol.PrepareRenameParams,
) (*protocol.PrepareRenamePlaceholder, error) {
	r, err := st.renamedAt(ctx, params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	home, err := r.textOf(ctx, r.path)
	if err != nil {
		return nil, err
	}
	span := r.anchor.NameSpan
	name := home.content[span.Start:span.End]
	if r.link != nil {
		span = r.link.Span
	}
	return &protocol.PrepareRenamePlaceholder{Range: r.text.rangeOf(span), Placeholder: name}, nil
}

func (s *server) rename(
	ctx context.Context, st *state, params *protocol.RenameParams,
) (*protocol.WorkspaceEdit, error) {
	r, err := st.renamedAt(ctx, params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	plan, err := r.snapshot.PlanRename(ctx, r.path, r.anchor.Fragment, params.NewName)
	if err != nil {
		return nil, err
	}
	edit := new(protocol.WorkspaceEdit)
	return edit, s.addPlan(ctx, r.view, edit, plan)
}

// willRenameFiles gives the edits that keep the links right when the editor moves some files.
func (s *server) willRenameFiles(
	ctx context.Context, st *state, params *protocol.RenameFilesParams,
) (*protocol.WorkspaceEdit, error) {
	edit := new(protocol.WorkspaceEdit)
	for _, v := range st.views() {
		moves := v.movesOf(st, params.Files)
		if len(moves) == 0 {
			continue
		}
		plan, err := v.snapshot.Plan(ctx, validator.PlanRequest{Moves: moves})
		if err == nil {
			err = s.addPlan(ctx, v, edit, plan)
		}
		if err != nil {
			if ctx.Err() == nil { // An editor moves the files anyway, and may not show the error.
				s.show(protocol.MessageTypeError, "no link was updated: "+wording.Error(err))
			}
			return nil, err
		}
	}
	if edit.Changes == nil && edit.DocumentChanges == nil {
		return nil, nil
	}
	return edit, nil
}

// movesOf returns the moves that start under the view's root. A symlink is moved, and not followed.
func (v *view) movesOf(st *state, files []protocol.FileRename) (moves []validator.Move) {
	nameOf := func(file string) string {
		return path.Join(v.workspace.FromRoot(filepath.Dir(file)), filepath.Base(file))
	}
	for _, file := range files {
		from, to := pathOf(uri.URI(file.OldURI)), pathOf(uri.URI(file.NewURI))
		if from == "" || to == "" {
			continue
		}
		if owner, _ := st.ownerOf(filepath.Dir(from)); owner == v.folder {
			moves = append(moves, validator.Move{From: nameOf(from), To: nameOf(to)})
		}
	}
	return moves
}

// addPlan adds a plan's fixes to an edit, and shows the user what the plan cannot keep.
func (s *server) addPlan(ctx context.Context, v *view, edit *protocol.WorkspaceEdit, plan *validator.Plan) error {
	for _, fix := range plan.Fixes {
		if err := v.checkSaved(fix); err != nil {
			s.filesChanged(v.uriOf(fix.Path)) // The next try will see it.
			return err
		}
	}
	if len(plan.Findings) > 0 {
		message := plan.Findings[0].String()
		if more := len(plan.Findings) - 1; more > 0 {
			message += " (and " + wording.Count(more, "other warning") + ")"
		}
		s.show(protocol.MessageTypeWarning, message)
	}
	return v.addFixes(ctx, edit, plan.Fixes...)
}

// checkSaved fails if the file of a fix is closed, and is not what the fix was made for.
// The editor would apply the edits without a look.
func (v *view) checkSaved(fix validator.Fix) error {
	if v.documentOf(fix.Path) != nil {
		return nil
	}
	saved, err := fs.ReadFile(v.workspace.FS(), fix.Path)
	if err == nil {
		_, err = fix.Apply(saved)
	}
	return err
}

// addFixes adds fixes to an edit, in the form that the client takes.
func (v *view) addFixes(ctx context.Context, edit *protocol.WorkspaceEdit, fixes ...validator.Fix) error {
	for _, fix := range fixes {
		t, err := v.textOf(ctx, fix.Path)
		if err != nil {
			return err
		}
		var edits []protocol.TextEdit
		for _, e := range fix.Edits {
			edits = append(edits, protocol.TextEdit{Range: t.rangeOf(e.Span), NewText: e.Text})
		}
		v.addEdits(edit, fix.Path, edits)
	}
	return nil
}

func (v *view) addEdits(edit *protocol.WorkspaceEdit, name string, edits []protocol.TextEdit) {
	if !v.client.checksVersions {
		if edit.Changes == nil {
			edit.Changes = map[uri.URI][]protocol.TextEdit{}
		}
		edit.Changes[v.uriOf(name)] = edits
		return
	}
	change := new(protocol.TextDocumentEdit)
	change.TextDocument.URI = v.uriOf(name)
	if doc := v.documentOf(name); doc != nil {
		change.TextDocument.Version = &doc.version
	}
	for i := range edits {
		change.Edits = append(change.Edits, &edits[i])
	}
	edit.DocumentChanges = append(edit.DocumentChanges, change)
}
