package site

import (
	"iter"
	"slices"
)

// Forward is a redirect with parameters.
type Forward struct {
	From *Wildcard
	To   string
}

// Forwards is a list of them. A URL is held only against those whose prefix it has.
type Forwards struct {
	all     []Forward
	indexes byPrefix[int] // into all
}

// Add appends one.
func (f *Forwards) Add(from *Wildcard, to string) {
	f.indexes.add(from.Prefix, len(f.all))
	f.all = append(f.all, Forward{from, to})
}

// Matching yields, in order, each one that matches a URL, and its To with the parameters filled in.
func (f *Forwards) Matching(url string) iter.Seq2[Forward, string] {
	return func(yield func(Forward, string) bool) {
		for _, i := range slices.Sorted(f.indexes.matching(url + "/")) {
			if to, ok := f.all[i].From.Fill(url, f.all[i].To); ok && !yield(f.all[i], to) {
				return
			}
		}
	}
}
