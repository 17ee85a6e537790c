package tree

import (
	"cmp"
	"path"
	"strings"
)

// Move gives a file, a symlink or a folder another path. Both are clean, and
// have no symlink among their folders.
type Move struct {
	From, To string
}

// Moves are made at once. None lies inside another. The zero value has none.
type Moves struct {
	All []Move

	to, from map[string]string // by From, and by To
	// The rest is by folder.
	leaving  map[string]string // a From anywhere below it
	arriving map[string][]Move // those whose To is anywhere below it
}

// Add adds a move.
func (m *Moves) Add(move Move) {
	if m.All == nil {
		m.to, m.from, m.leaving, m.arriving = map[string]string{}, map[string]string{}, map[string]string{}, map[string][]Move{}
	}
	m.All, m.to[move.From], m.from[move.To] = append(m.All, move), move.To, move.From
	for dir := move.From; dir != path.Dir(dir); {
		dir = path.Dir(dir)
		m.leaving[dir] = move.From
	}
	for dir := move.To; dir != path.Dir(dir); {
		dir = path.Dir(dir)
		m.arriving[dir] = append(m.arriving[dir], move)
	}
}

// Colliding returns the From of a move beside which another cannot be made, or "".
func (m *Moves) Colliding(move Move) string {
	return cmp.Or(m.from[move.To], m.leaving[move.From], nearestKey(m.to, move.From))
}

// After returns the path that a file or folder has once the moves are made.
func (m *Moves) After(name string) string { return rebase(m.to, name) }

func (m *Moves) before(name string) string { return rebase(m.from, name) }

func rebase(places map[string]string, name string) string {
	if old := nearestKey(places, name); old != "" {
		return places[old] + name[len(old):]
	}
	return name
}

// nearestKey returns the key that is a path or a folder above it, or "".
func nearestKey(places map[string]string, name string) string {
	for name != "" && places[name] == "" {
		name = name[:max(0, strings.LastIndexByte(name, '/'))]
	}
	return name
}
