package locate

import (
	"cmp"
	"context"
	"sync"

	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/scan"
)

const defaultMaxChars = 4000

// Offline returns the locator that needs no model, key or network.
//
// It ranks sentences in prose and lines in code by the words that they, their
// surroundings and the headings above them share with the request, and fills
// Request.MaxChars with the best. A table row comes with its header, and a list
// item or a code fence with the sentence that introduces it. It knows only a few
// synonyms: a text with no word in common with the request gives no passages.
//
// The same request always gives the same result, but the ranking may improve
// between releases.
func Offline() Locator { return Func(locateOffline) }

func locateOffline(ctx context.Context, request Request) (*Result, error) {
	return search(ctx, request, 0)
}

// search is the offline search. Each passage uses passageOverhead characters of
// the budget in addition to its text.
func search(ctx context.Context, request Request, passageOverhead int) (*Result, error) {
	request, err := request.checked()
	if err != nil {
		return nil, err
	}
	q := newQuery(request)
	matchers := sync.Pool{New: func() any { return newMatcher(q) }}
	documents := make([]*document, len(request.Files))
	err = parallel.Each(ctx, len(documents), func(i int) error {
		m := matchers.Get().(*matcher)
		defer matchers.Put(m)
		documents[i] = m.index(ctx, request.Files[i])
		return nil
	})
	if err != nil {
		return nil, err
	}
	addLinkTexts(documents)
	c := chooser{
		ranker:          newRanker(q, documents),
		documents:       documents,
		scores:          make([][]float64, len(documents)),
		room:            cmp.Or(request.MaxChars, defaultMaxChars),
		passageOverhead: passageOverhead,
	}
	err = parallel.Each(ctx, len(documents), func(i int) error {
		if len(documents[i].hits) > 0 {
			c.scores[i] = c.score(ctx, documents[i])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	parsed := map[string]*scan.Index{}
	for _, d := range documents {
		parsed[d.Path] = d.markdown
	}
	passages := c.choose(ctx)
	cite(ctx, request, passages, parsed)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return &Result{Spans: passages}, nil
}
