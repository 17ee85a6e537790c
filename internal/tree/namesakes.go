package tree

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Namesakes are files whose paths end alike, whatever the letter case and Unicode
// form. There may be thousands, such as each README.md, so the methods cache their results.
type Namesakes struct {
	Paths []string // sorted

	steps    int                          // how many last steps they share
	groups   memo.Cell[*Groups]           // by the folded step before those
	narrowed memo.Map[string, *Namesakes] // likewise
	shortest memo.Map[[2]string, string]
	spelt    memo.Map[string, int]
}

var noNamesakes = new(Namesakes)

// EndingWith returns the files whose path ends with tail on a folder boundary.
func (n *Names) EndingWith(tail string) *Namesakes { return n.all.EndingWith(tail) }

// EndingWith is like Names.EndingWith, for namesakes that were made from just their Paths.
func (n *Namesakes) EndingWith(tail string) *Namesakes {
	found := n
	for _, step := range slices.Backward(strings.Split(source.Fold(tail), "/")) {
		if found, _ = memo.GetByText(&found.narrowed, step, found.narrow); found == noNamesakes {
			break
		}
	}
	return found
}

// narrow returns those that have one more step in common, which is given folded.
func (n *Namesakes) narrow(step string) (*Namesakes, error) {
	groups, _ := n.groups.Get(func() (*Groups, error) { return GroupBy(n.Paths, n.nextStep), nil })
	paths := groups.Of(step)
	if paths == nil || step == "." {
		return noNamesakes, nil
	}
	return &Namesakes{Paths: paths, steps: n.steps + 1}, nil
}

// nextStep returns the folded step of a path before the shared ones, or "." if it has no more.
func (n *Namesakes) nextStep(name string) string {
	for range n.steps {
		name = Dir(name)
	}
	_, step := Split(name)
	return source.Fold(step)
}

// Shortest returns the shortest path that starts with prefix, or "". Among equals
// it takes the first that ends with tail exactly, or else the first.
func (n *Namesakes) Shortest(prefix, tail string) string {
	from, _ := slices.BinarySearch(n.Paths, prefix)
	count := sort.Search(len(n.Paths)-from, func(i int) bool { return !strings.HasPrefix(n.Paths[from+i], prefix) })
	switch count {
	case 0:
		return ""
	case 1:
		return n.Paths[from]
	}
	shortest, _ := n.shortest.Get([2]string{prefix, strings.Clone(tail)}, func() (string, error) {
		return slices.MinFunc(n.Paths[from:from+count], func(a, b string) int {
			return cmp.Or(len(a)-len(b), countEnding(tail, b)-countEnding(tail, a))
		}), nil
	})
	return shortest
}

// Spelt counts the paths that end with tail exactly.
func (n *Namesakes) Spelt(tail string) int {
	count, _ := memo.GetByText(&n.spelt, tail, func(tail string) (int, error) {
		return countEnding(tail, n.Paths...), nil
	})
	return count
}

func countEnding(tail string, paths ...string) (count int) {
	for _, name := range paths {
		if strings.HasSuffix(name, tail) {
			count++
		}
	}
	return count
}
