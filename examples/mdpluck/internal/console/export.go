package console

import (
	"context"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/extractor/workspace"
)

// Export runs an export with WriteSafely.
func Export(
	ctx context.Context, w *workspace.Workspace, folder string, request render.PagesRequest,
) (result *workspace.ExportResult, err error) {
	err = WriteSafely(ctx, func(ctx context.Context) (err error) {
		StartProgress("Exporting")
		defer StopProgress()
		if result, err = w.Export(ctx, folder, request); result != nil {
			state = changesOf(result) + ", each whole; run the command again for any others"
		}
		return err
	})
	return result, err
}

// NoteExport says what an export did.
func NoteExport(result *workspace.ExportResult) {
	if n := len(result.Foreign); n > 0 {
		Note("%s already there, such as %s: no export will update or withdraw what it did not write",
			wording.Count(n, "equal file"), result.Foreign[0])
	}
	Note("%s and %s, with %s left out: %s", wording.Count(len(result.Pages), "page"),
		wording.Count(len(result.Attachments), "attachment"), wording.Count(len(result.LeftOut), "note"),
		changesOf(result))
}

func changesOf(result *workspace.ExportResult) string {
	return "wrote " + wording.Count(len(result.Written), "file") +
		" and withdrew " + wording.Count(len(result.Withdrawn), "file")
}
