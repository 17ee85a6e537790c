package parser

import (
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/internal/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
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

// String returns the flavour's name in lower case, such as "github".
func (f Flavor) String() string {
	if int(f) >= len(flavor.Profiles) {
		return fmt.Sprintf("Flavor(%d)", f)
	}
	return flavor.Profiles[f].Name
}

// MarshalText returns the flavour's name, or an error if f is no flavour.
func (f Flavor) MarshalText() ([]byte, error) {
	if int(f) >= len(flavor.Profiles) {
		return nil, fmt.Errorf("unknown flavor %d", f)
	}
	return []byte(f.String()), nil
}

// UnmarshalText sets f from a name that String returns, in any letter case.
func (f *Flavor) UnmarshalText(name []byte) error {
	var names []string
	for i, profile := range flavor.Profiles {
		if strings.EqualFold(profile.Name, string(name)) {
			*f = Flavor(i)
			return nil
		}
		names = append(names, profile.Name)
	}
	return fmt.Errorf("unknown flavor %q: want one of %s", name, strings.Join(names, ", "))
}

func (f Flavor) syntax() scan.Syntax { return flavor.Profiles[f].Syntax }
