package render

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/demand"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// whyWithheld returns why nothing of a file may be published, or "". Every way by which
// a file could leave the tree asks it: as an embed, as an attachment, and as a link's target.
func (p *Publisher) whyWithheld(name string) string {
	if name == "" {
		return ""
	}
	reason, _ := p.reasons.Get(name, func() (string, error) {
		entry, err := p.engine.Tree().Stat(name)
		if err != nil || entry.Type.IsDir() || p.notes[entry.Real] != nil {
			return "", nil
		}
		if secret := p.engine.Tree().Guard(entry); secret != nil {
			return secret.Error(), nil
		}
		if source.IsMarkdown(entry.Path) || source.IsMarkdown(entry.Real) {
			return "it is not among the pages", nil
		}
		if p.isIgnored(entry.Path) || p.isIgnored(entry.Real) {
			return "it is ignored", nil
		}
		return "", nil
	})
	return reason
}

// isIgnored is true also in a folder such as .trash, though not in a dot folder that people write in.
func (p *Publisher) isIgnored(name string) bool {
	folders := strings.Split(path.Dir(name), "/")
	return p.engine.IsIgnored(name, false) || slices.ContainsFunc(folders, tree.IsToolFolder)
}

// skipWithheld is the strategy that keeps the text of withheld files out of the pages.
type skipWithheld struct {
	demand.NoText
	publisher *Publisher
}

func (s skipWithheld) Decide(_ context.Context, in strategy.Input) (strategy.Decision, error) {
	if s.publisher.whyWithheld(in.Target.Path) != "" {
		return strategy.Skip("Its file is not published"), nil
	}
	return strategy.Decision{}, nil
}

// withoutWithheld returns a report's findings, less those that could quote a withheld note:
// the ones in such a note, and the ones at links to it, which may suggest its headings.
func (p *Publisher) withoutWithheld(report *validator.Report) []validator.Finding {
	toWithheld := map[validator.Finding]bool{}
	for i := range report.Links {
		if link := &report.Links[i]; link.Code != "" && p.whyWithheld(link.Target.Path) != "" {
			toWithheld[link.Finding()] = true
		}
	}
	return slices.DeleteFunc(report.Findings, func(f validator.Finding) bool {
		return toWithheld[f] || p.whyWithheld(f.Path) != ""
	})
}
