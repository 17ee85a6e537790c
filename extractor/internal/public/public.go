// Package public gives the engine's answers the types that callers see.
package public

import (
	"errors"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/validator"
)

// Finding returns a finding as package validator gives it.
func Finding(f resolve.Finding) validator.Finding {
	return validator.Finding(resolve.ExportFinding[validator.Status, validator.Code](f))
}

// Findings does so for several, and sorts them by path.
func Findings(inner []resolve.Finding) []validator.Finding {
	findings := make([]validator.Finding, len(inner))
	for i, f := range inner {
		findings[i] = Finding(f)
	}
	slices.SortStableFunc(findings, func(a, b validator.Finding) int { return strings.Compare(a.Path, b.Path) })
	return findings
}

// Target returns a target as package validator gives it.
func Target(snapshot *resolve.Snapshot, t resolve.Target) validator.Target {
	target := resolve.ExportTarget[validator.AnchorType, validator.SymbolTable, validator.Declaration](snapshot, t)
	return validator.Target(target)
}

// Engine returns the inside of a caller's snapshot.
func Engine(snapshot *validator.Snapshot) (*resolve.Snapshot, error) {
	if snapshot == nil || (*resolve.Snapshot)(snapshot).Tree() == nil {
		return nil, errors.New("the snapshot does not come from a validator")
	}
	return (*resolve.Snapshot)(snapshot), nil
}
