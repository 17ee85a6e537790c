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

// Moves is a set of moves that are made together. None lies inside another. The
// zero value is empty.
type Moves struct {
	All []Move

	to       map[string]string // each To, by its From
	from     map[string]string // each From, by its To
	leaving  map[string]string // by folder: some From that lies below it
	arriving map[string][]Move // by folder: the moves whose To lies below it
}

// Add adds a move.
func (m *Moves) Add(move Move) {
	if m.All == nil {
		m.to, m.from = map[string]string{}, map[string]string{}
		m.leaving, m.arriving = map[string]string{}, map[string][]Move{}
	}
	m.All = append(m.All, move)
	m.to[move.From] = move.To
	m.from[move.To] = move.From
	for dir := move.From; dir != path.Dir(dir); {
		dir = path.Dir(dir)
		m.leaving[dir] = move.From
	}
	for dir := move.To; dir != path.Dir(dir); {
		dir = path.Dir(dir)
		m.arriving[dir] = append(m.arriving[dir], move)
	}
}

// Colliding returns the From of an earlier move that rules this one out, or "".
func (m *Moves) Colliding(move Move) string {
	for _, name := range []string{move.From, move.To} {
		if len(m.arriving[name]) > 0 {
			return m.arriving[name][0].From
		}
	}
	landsIn := cmp.Or(m.from[nearestKey(m.from, move.To)], nearestKey(m.to, move.To))
	return cmp.Or(landsIn, m.leaving[move.From], nearestKey(m.to, move.From))
}

// TakesFrom reports whether something below a folder is moved by itself.
func (m *Moves) TakesFrom(dir string) bool { return m.leaving[dir] != "" }

// After returns the path that a file or folder has once the moves are made.
func (m *Moves) After(name string) string { return rebase(m.to, name) }

// Before reverses After.
func (m *Moves) Before(name string) string { return rebase(m.from, name) }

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
