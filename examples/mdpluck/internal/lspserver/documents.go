package lspserver

import (
	"maps"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// document is one version of a file that the editor has open. It is immutable.
type document struct {
	uri      uri.URI
	language protocol.LanguageKind
	version  int32
	text     *text
	// path is as the client spells it, and realPath has symlinks followed.
	path, realPath string
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) {
	item := params.TextDocument
	doc := &document{uri: item.URI, language: item.LanguageID, version: item.Version, path: pathOf(item.URI)}
	if doc.path == "" {
		return
	}
	doc.realPath = followSymlinks(doc.path)
	s.update(func() {
		doc.text = newText(item.Text, s.client.countsBytes)
		if owner, _ := s.ownerOf(doc.path); owner == nil && s.hasNoFolders {
			s.addFolder(filepath.Dir(doc.path))
		}
		s.setDocument(doc)
	})
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) {
	s.update(func() {
		old := s.documents[params.TextDocument.URI]
		if old == nil {
			return
		}
		doc := *old
		doc.version = params.TextDocument.Version
		for _, change := range params.ContentChanges {
			switch change := change.(type) {
			case *protocol.TextDocumentContentChangeWholeDocument:
				doc.text = newText(change.Text, s.client.countsBytes)
			case *protocol.TextDocumentContentChangePartial:
				doc.text = doc.text.replace(change.Range, change.Text)
			}
		}
		s.startEpoch()
		s.setDocument(&doc)
	})
}

// setDocument lays a document over its file in each root. The caller holds s.mu.
func (s *server) setDocument(doc *document) {
	s.documents[doc.uri] = doc
	for _, f := range s.folders {
		f.lay(doc)
	}
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) {
	s.filesChanged(params.TextDocument.URI)
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	s.update(func() {
		closed := s.documents[params.TextDocument.URI]
		if closed == nil {
			return
		}
		delete(s.documents, closed.uri)
		for _, f := range s.folders {
			maps.DeleteFunc(f.open, func(_ string, doc *document) bool { return doc == closed })
			f.setBuffer(closed.realPath, nil)
		}
		for _, doc := range s.documents {
			if doc.realPath == closed.realPath { // It is open under another name too.
				s.setDocument(doc)
			}
		}
	})
	s.filesChanged(params.TextDocument.URI)
}

// lay lays a document over its file, if that is under the folder's root.
func (f *folder) lay(doc *document) {
	if name, ok := f.nameOf(doc.path); ok && f.setBuffer(doc.realPath, []byte(doc.text.raw)) {
		f.open[name] = doc
	}
}

// setBuffer reports whether the file lies under the root. Nil content drops the buffer.
func (f *folder) setBuffer(path string, content []byte) bool {
	name, ok := f.nameOf(path)
	if !ok {
		return false
	}
	next, err := f.snapshot.WithBuffer(name, content)
	if err == nil {
		f.snapshot = next
	}
	return err == nil
}
