package mcpserver

import (
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/validator"
)

// The limit on one answer. Where tokens are not counted, three bytes stand for one.
const (
	maxAnswerTokens = 8000
	maxAnswerBytes  = 3 * maxAnswerTokens
)

// head returns as much of a text as an answer may hold, in whole lines if it can.
func head(text string) string {
	if len(text) <= maxAnswerBytes {
		return text
	}
	kept := strings.ToValidUTF8(text[:maxAnswerBytes], "")
	if end := strings.LastIndexByte(kept, '\n'); end > 0 {
		kept = kept[:end+1]
	}
	return kept
}

// truncate cuts a text that is too long for an answer, and then adds advice on how to get the rest.
func truncate(text, advice string) string {
	kept := head(text)
	if len(kept) == len(text) {
		return text
	}
	return fmt.Sprintf("%s\n[%d more bytes were cut. %s]", kept, len(text)-len(kept), advice)
}

// findingLines returns a line for each finding, with its path from the root.
func findingLines(findings []validator.Finding) string {
	var out strings.Builder
	for _, finding := range findings {
		finding.Message = wording.Message(finding)
		fmt.Fprintln(&out, finding)
	}
	return out.String()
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
