package mcpserver

import (
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/validator"
)

// findingLines returns a line for each finding, with its path from the root.
func findingLines(findings []validator.Finding) string {
	var out strings.Builder
	for _, finding := range findings {
		finding.Message = wording.Message(finding)
		fmt.Fprintf(&out, "%s [%s]\n", finding, finding.Code)
	}
	return out.String()
}

// withHint adds a hint, if there is one, on a line of its own.
func withHint(answer, hint string) string {
	if hint == "" {
		return answer
	}
	return answer + "\n" + hint
}

// skipReason says why a link was not extracted. Link.Reason would name the CLI's flags,
// which a model cannot give.
func skipReason(link extractor.Link) string {
	const ineligible = "Link not eligible for extraction: "
	switch {
	case link.NeedsFullFiles:
		return ineligible + "Full-file links require full_files"
	case link.SecretCause != "":
		return ineligible + "Target may be a secret: " + link.SecretCause
	}
	return link.Reason
}
