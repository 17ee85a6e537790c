package parser

import (
	"fmt"
	"slices"
)

// Flavor selects the Markdown syntax and the rules by which links resolve.
// The zero value is [Mixed].
type Flavor uint8

const (
	// Mixed accepts what either of the other flavours does.
	Mixed Flavor = iota
	// GitHub reads documents as github.com does. Wikilinks, embeds, block ids
	// and %% comments are plain text.
	GitHub
	// Obsidian reads documents as the notes of an Obsidian vault.
	Obsidian
)

var flavorNames = []string{Mixed: "mixed", GitHub: "github", Obsidian: "obsidian"}

// String returns "mixed", "github" or "obsidian".
func (f Flavor) String() string {
	if int(f) >= len(flavorNames) {
		return fmt.Sprintf("Flavor(%d)", f)
	}
	return flavorNames[f]
}

// MarshalText returns the flavour's name, or an error if f is no flavour.
func (f Flavor) MarshalText() ([]byte, error) {
	if int(f) >= len(flavorNames) {
		return nil, fmt.Errorf("unknown flavor %d", f)
	}
	return []byte(f.String()), nil
}

// UnmarshalText sets f from a name that String returns.
func (f *Flavor) UnmarshalText(name []byte) error {
	i := slices.Index(flavorNames, string(name))
	if i < 0 {
		return fmt.Errorf("unknown flavor %q: want mixed, github or obsidian", name)
	}
	*f = Flavor(i)
	return nil
}
