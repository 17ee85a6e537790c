package resolve

import (
	"cmp"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/similar"
)

// Miss is text that was meant as a link, with the judgement on it.
type Miss struct {
	Link
	Judgement
}

// Misses returns the near misses of a document, less those that the user has
// excused or turned off.
func (s *Snapshot) Misses(doc *Document) (misses []Miss) {
	if doc == nil {
		return nil
	}
	for _, link := range doc.NearMisses() {
		judgement := malformed(&link)
		if link.Flaw == scan.NoDefinition {
			judgement = undefined(doc, &link)
		}
		judgement.Status = cmp.Or(s.config.Severity[judgement.Code], Warning)
		if judgement.Status != Valid && s.excuse(&link) == "" {
			misses = append(misses, Miss{link, judgement})
		}
	}
	return misses
}

func malformed(link *Link) Judgement {
	return Judgement{
		Status: Warning, Code: MalformedLink, Suggestion: scan.EncodeSpaces(link.Written),
		Message: "A bare space makes this plain text in CommonMark: " + link.Written,
	}
}

type labelsFact struct{}

func undefined(doc *Document, link *Link) Judgement {
	definitions := doc.Index.Definitions
	labels, _ := memo.Fact(&doc.Index.Facts, labelsFact{}, func() (*similar.Set, error) {
		names := make([]string, len(definitions))
		for i, definition := range definitions {
			if !definition.Footnote {
				names[i] = scan.NormalizeLabel(definition.Label.Of(doc.Text))
			}
		}
		return similar.NewSet(names), nil
	})
	j := Judgement{Code: UndefinedLabel, Message: "No definition for the label [" + strings.Join(strings.Fields(link.Written), " ") + "]"}
	if i, ok := labels.Closest(scan.NormalizeLabel(link.Written)); ok {
		j.Suggestion = definitions[i].Label.Of(doc.Text)
	}
	return j
}
