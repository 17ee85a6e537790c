package locate

import (
	"cmp"
	"context"
	"sync"

	"github.com/mdpluck/mdpluck/internal/parallel"
)

const defaultMaxChars = 4000

// Offline returns the locator that needs no model, key or network.
//
// It ranks sentences in prose and lines in code by the words that they, their
// surroundings and the headings above them share with the request, and fills
// Request.MaxChars with the best. A table row comes with its header, and a list
// item or a code fence with the sentence that introduces it. It knows only a few
// synonyms: a text with no word in common with the request gives no passages. Give
// others in Request.Also. To search the same files again and again, use an [Index].
//
// The same request always gives the same result, but the ranking may improve
// between releases.
func Offline() Locator { return Func(locateOffline) }

func locateOffline(ctx context.Context, request Request) (*Result, error) {
	return search{read: readAfresh}.run(ctx, request)
}

// search is one way to run the offline search.
type search struct {
	// read returns a document for each file.
	read func(context.Context, *query, []File) ([]*document, error)
	// passageOverhead is how many characters of the budget each passage uses in addition to its text.
	passageOverhead int
}

// readAfresh finds the query's terms in files of which nothing is known.
func readAfresh(ctx context.Context, q *query, files []File) ([]*document, error) {
	return eachDocument(ctx, q, len(files), func(m *matcher, i int) *document { return m.read(ctx, files[i]) })
}

// eachDocument makes n documents on all cores.
func eachDocument(ctx context.Context, q *query, n int, read func(m *matcher, i int) *document) ([]*document, error) {
	matchers := sync.Pool{New: func() any { return newMatcher(q) }}
	documents := make([]*document, n)
	return documents, parallel.Each(ctx, n, func(i int) error {
		m := matchers.Get().(*matcher)
		defer matchers.Put(m)
		documents[i] = read(m, i)
		return nil
	})
}

func (s search) run(ctx context.Context, request Request) (*Result, error) {
	request, err := request.checked()
	if err != nil {
		return nil, err
	}
	q := newQuery(request)
	documents, err := s.read(ctx, q, request.Files)
	if err != nil {
		return nil, err
	}
	c := chooser{
		ranker:          newRanker(q, documents),
		documents:       documents,
		scores:          make([][]float64, len(documents)),
		room:            cmp.Or(request.MaxChars, defaultMaxChars),
		passageOverhead: s.passageOverhead,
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
	c.queueUnitsWithHits()
	leaders := c.leaders()
	result := &Result{Spans: c.choose(ctx)}

	places := newCiter(request)
	for _, d := range documents {
		if d.markdown != nil && request.Snapshot == nil {
			places.parsed[d.Path] = d.markdown
		}
	}
	places.cite(ctx, result.Spans)
	result.Sections = places.nextSections(ctx, documents, leaders, result.Spans)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return result, nil
}
