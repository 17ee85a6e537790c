package lspserver

import (
	"context"
	"reflect"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// findings has the diagnostics of each file that is open or has any.
type findings map[uri.URI]*fileFindings

type fileFindings struct {
	// document is nil for a closed file, such as a site's config or a part of an open page.
	document    *document
	diagnostics []protocol.Diagnostic
}

// publishDiagnostics checks the open files after each change of the state, until ctx ends.
// It sends only what differs from the last time.
func (s *server) publishDiagnostics(ctx context.Context) {
	var sent findings
	lastFailure := ""
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.changed:
		}
		now, epoch := s.current()
		found, failure := findings{}, ""
		for _, v := range now.views() {
			if err := v.diagnose(epoch, now, found); err != nil {
				failure = wording.Error(err)
			}
		}
		if epoch.Err() != nil {
			continue // The change that ended it is still to be seen.
		}
		if failure != "" && failure != lastFailure {
			s.show(protocol.MessageTypeError, failure)
		}
		s.sendChanges(sent, found)
		sent, lastFailure = found, failure
	}
}

func (s *server) sendChanges(before, after findings) {
	send := func(address uri.URI, f *fileFindings) {
		params := &protocol.PublishDiagnosticsParams{URI: address, Diagnostics: []protocol.Diagnostic{}}
		params.Diagnostics = append(params.Diagnostics, f.diagnostics...)
		if f.document != nil {
			params.Version.Set(f.document.version)
		}
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
	}
	for address := range before {
		if after[address] == nil {
			send(address, new(fileFindings))
		}
	}
	for address, f := range after {
		old := before[address]
		if old == nil || old.document != f.document || !reflect.DeepEqual(old.diagnostics, f.diagnostics) {
			send(address, f)
		}
	}
}

// diagnose adds what a check of the root's open files finds.
func (v *view) diagnose(ctx context.Context, st *state, found findings) (err error) {
	defer recoverInto(&err)
	request := validator.Request{FindingsOnly: true, Diagnose: true}
	for name, doc := range v.open {
		if owner, _ := st.ownerOf(doc.path); owner == v.folder && v.isChecked(ctx, name) {
			request.Paths = append(request.Paths, name)
			found[doc.uri] = &fileFindings{document: doc}
		}
	}
	if request.Paths == nil {
		return nil
	}
	report, err := v.snapshot.Validate(ctx, request)
	if err != nil {
		return err
	}
	for _, d := range report.Diagnostics {
		address := v.uriOf(d.Path)
		if found[address] == nil {
			found[address] = &fileFindings{document: v.documentOf(d.Path)}
		}
		found[address].diagnostics = append(found[address].diagnostics, v.diagnostic(ctx, d))
	}
	return nil
}

// isChecked reports whether a file is Markdown, or a site's config with links in it.
func (v *view) isChecked(ctx context.Context, name string) bool {
	if v.isMarkdown(ctx, name) {
		return true
	}
	links, _ := v.snapshot.Links(ctx, name) // A file that cannot be read has none.
	return len(links) > 0
}

// isMarkdown goes by the editor's word only for a file that the library cannot read.
func (v *view) isMarkdown(ctx context.Context, name string) bool {
	found, err := v.snapshot.Find(ctx, name, "")
	if err != nil {
		doc := v.documentOf(name)
		return doc != nil && doc.language == protocol.LanguageKindMarkdown
	}
	return found.Document != nil
}

func (v *view) diagnostic(ctx context.Context, d validator.Diagnostic) protocol.Diagnostic {
	severity := protocol.DiagnosticSeverityWarning
	if d.Status == validator.StatusError {
		severity = protocol.DiagnosticSeverityError
	}
	return protocol.Diagnostic{
		Range:    v.rangeIn(ctx, d.Path, spanOf(d.Range), d.Line),
		Severity: severity,
		Code:     protocol.String(d.Code),
		Source:   protocol.NewOptional("mdpluck"),
		Message:  protocol.String(wording.Message(d.Finding)),
	}
}

func spanOf(r validator.Range) parser.Span {
	return parser.Span{Start: r.Start.Offset, End: r.End.Offset}
}
