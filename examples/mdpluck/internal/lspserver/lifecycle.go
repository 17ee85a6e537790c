package lspserver

import (
	"slices"

	"go.lsp.dev/protocol"
)

// phase is how far the protocol's life cycle has come.
type phase int

const (
	starting phase = iota
	serving
	shutDown
)

// clientTraits is what the client has said it can do, as far as that changes an answer.
type clientTraits struct {
	countsBytes    bool // positions are UTF-8, and not UTF-16
	sendsEvents    bool // it watches files if it is asked to
	checksVersions bool // an edit may name the version of its document
	nestsSymbols   bool
	showsMarkdown  bool
}

func traitsOf(c protocol.ClientCapabilities) clientTraits {
	text, workspace := valueOf(c.TextDocument), valueOf(c.Workspace)
	return clientTraits{
		countsBytes:    slices.Contains(valueOf(c.General).PositionEncodings, protocol.PositionEncodingKindUTF8),
		sendsEvents:    valueOf(valueOf(workspace.DidChangeWatchedFiles).DynamicRegistration),
		checksVersions: valueOf(valueOf(workspace.WorkspaceEdit).DocumentChanges),
		nestsSymbols:   valueOf(valueOf(text.DocumentSymbol).HierarchicalDocumentSymbolSupport),
		showsMarkdown:  slices.Contains(valueOf(text.Hover).ContentFormat, protocol.MarkupKindMarkdown),
	}
}

// valueOf returns the zero value for an option that is left out.
func valueOf[T any](option *T) (value T) {
	if option != nil {
		value = *option
	}
	return value
}

func (s *server) initialize(params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.phase = serving
	client := traitsOf(params.Capabilities)
	s.update(func() { s.client = client })
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // Some clients send only this.
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.hasNoFolders = len(folders) == 0
	s.didChangeFolders(&protocol.DidChangeWorkspaceFoldersParams{
		Event: protocol.WorkspaceFoldersChangeEvent{Added: folders},
	})
	return &protocol.InitializeResult{
		Capabilities: capabilities(client),
		ServerInfo:   protocol.ServerInfo{Name: "mdpluck", Version: protocol.NewOptional(s.version)},
	}, nil
}

func capabilities(client clientTraits) protocol.ServerCapabilities {
	const yes = protocol.Boolean(true)
	encoding := protocol.PositionEncodingKindUTF16
	if client.countsBytes {
		encoding = protocol.PositionEncodingKindUTF8
	}
	allFiles := protocol.FileOperationRegistrationOptions{Filters: []protocol.FileOperationFilter{
		{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**/*"}},
	}}
	return protocol.ServerCapabilities{
		PositionEncoding: encoding,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
			Save:      yes,
		},
		CompletionProvider:      &protocol.CompletionOptions{TriggerCharacters: []string{"(", "[", "/", "#", "^"}},
		HoverProvider:           yes,
		DefinitionProvider:      yes,
		ReferencesProvider:      yes,
		DocumentSymbolProvider:  yes,
		WorkspaceSymbolProvider: yes,
		CodeActionProvider:      yes,
		DocumentLinkProvider:    &protocol.DocumentLinkOptions{},
		RenameProvider:          &protocol.RenameOptions{PrepareProvider: new(true)},
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
				Supported:           new(true),
				ChangeNotifications: yes,
			},
			FileOperations: &protocol.FileOperationOptions{WillRename: allFiles, DidRename: allFiles},
		},
	}
}

func (s *server) exit() {
	var err error
	if s.phase != shutDown {
		err = ErrNoShutdown
	}
	select {
	case s.exited <- err:
	default: // It was told before.
	}
}
