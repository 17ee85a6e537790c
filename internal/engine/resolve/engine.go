// Package resolve is the engine. It reads the documents of a snapshot, collects
// their links, and takes each link to its target's span or says what is wrong with
// it. Validating, extracting, moving, compiling and locating all run on it.
//
// Start with [Snapshot.Collect], which gathers links from each [Source], and
// [Snapshot.Judge], which gives the verdict on one.
//
// The public validator.Validator and validator.Snapshot are defined as Engine and
// Snapshot, so a package of this module reaches the engine by a conversion.
package resolve

import (
	"context"
	"io/fs"
	"regexp"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/internal/engine/ownurl"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// Config is all that a verdict depends on, apart from the files.
type Config struct {
	Flavor parser.Flavor
	Cache  cache.Cache
	// Match, if not nil, is a caller's anchor rule. It replaces the profile's.
	Match func(ctx context.Context, doc *Document, link *Link) (Match, error)
	// Finders find the links of a caller's own syntaxes.
	Finders []Finder
	// RootDir is the root's folder on disk, with "/", or "" if it is unknown.
	RootDir string
	// Ignore has globs to leave out of every sweep.
	Ignore []string
	// Hidden makes every sweep enter the root's own dot folders.
	Hidden bool
	// IgnoreLinks, if not nil, matches the destinations that are not to be judged.
	IgnoreLinks *regexp.Regexp
	Severity    map[Code]Status
	Overrides   []Override
	Sites       []site.Declared
	// Languages are a caller's, by extension in lower case. They win over the built-in ones.
	Languages map[string]Language
	// CitePaths makes links of the code spans that name a file, and of [Source: path].
	CitePaths bool
	// OwnURLs makes links of the tree's own addresses. Addresses helps to tell which those are.
	OwnURLs   bool
	Addresses ownurl.Known
	// GuardNamed applies the whole secret guard to files that are named outright.
	GuardNamed bool
}

// Engine starts snapshots of one file system.
type Engine struct {
	fsys   fs.FS
	config *Config
}

// New returns an engine that has read nothing.
func New(fsys fs.FS, config Config) *Engine { return &Engine{fsys, &config} }

// Over returns an engine with the same config, for another file system.
func (e *Engine) Over(fsys fs.FS) *Engine { return &Engine{fsys, e.config} }

// Snapshot returns the files as they will be when each is first needed.
func (e *Engine) Snapshot() *Snapshot { return newSnapshot(e.config, tree.New(e.fsys)) }

// FrugalSnapshot returns a snapshot for one call. It does not keep the files that are
// read only for their aliases, their front matter, or by Skim. See tree.NewFrugal.
func (e *Engine) FrugalSnapshot() *Snapshot { return newSnapshot(e.config, tree.NewFrugal(e.fsys)) }
