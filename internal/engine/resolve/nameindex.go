package resolve

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
)

// fit is the least nested of the names that a fragment fits.
type fit struct {
	best Name
	// equals is how many fit at that depth, or 0 if none fits.
	equals int
}

// or returns the fit among the names of both. Of equals, f has the first.
func (f fit) or(other fit) fit {
	switch {
	case f.equals == 0, other.equals > 0 && other.best.Depth < f.best.Depth:
		return other
	case other.best.Depth == f.best.Depth:
		f.equals += other.equals
	}
	return f
}

// ending has the declarations whose names end in the same parts, as A.run and B.run
// do. Thousands may, so each group is split only once, when a fragment first needs it.
type ending struct {
	fit
	members []int // indexes of Names.All
	length  int   // of the parts that they share, with a dot before each
	longer  memo.Cell[map[string]*ending]
}

// byPartBefore splits the group by the part that stands before the shared ones.
func (e *ending) byPartBefore(all []Name) map[string]*ending {
	groups, _ := e.longer.Get(func() (map[string]*ending, error) {
		groups := map[string]*ending{}
		for _, i := range e.members {
			name := all[i].Name
			if e.length > len(name) {
				continue
			}
			outer := name[:len(name)-e.length]
			part := outer[strings.LastIndexByte(outer, '.')+1:]
			if groups[part] == nil {
				groups[part] = &ending{length: e.length + len(part) + 1}
			}
			group := groups[part]
			group.members = append(group.members, i)
			group.fit = group.or(fit{all[i], 1})
		}
		return groups, nil
	})
	return groups
}
