package chunk

import (
	"context"
	"fmt"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/source"
)

// piece is a span that may become a chunk.
type piece struct {
	source.Span
	before, after level // of the cuts at its ends
	// least and most bound its tokens. Once it is counted, both are that count.
	least, most int
	counted     bool
	left, right *piece // what it was joined from, if it was
}

// seamTokens is by how much the count of two joined texts is taken to differ from the sum
// of theirs, apart from the white space between them.
const seamTokens = 2

// join returns the piece that covers two neighbours. It is not yet counted.
func join(left, right *piece) *piece {
	gap := right.Start - left.End
	return &piece{
		Span:   source.Span{Start: left.Start, End: right.End},
		before: left.before, after: right.after,
		least: left.least + right.least - seamTokens,
		most:  left.most + right.most + gap + seamTokens,
		left:  left, right: right,
	}
}

// meter counts the tokens of pieces. Counting is nearly all the cost of chunking, so it does
// that only where it must.
type meter struct {
	input   string
	counter func(string) (int, error)
	limit   int
	// recentBytes and recentTokens are sums over what was counted, in which older texts fade.
	recentBytes, recentTokens float64
}

func newMeter(text string, request Request) meter {
	const usualBytesPerToken = 4
	return meter{
		input: text, counter: request.CountTokens, limit: request.MaxTokens,
		recentBytes: usualBytesPerToken, recentTokens: 1,
	}
}

// mayFit guesses whether a span is worth counting as a whole. A wrong guess costs only time,
// since the pieces of a span that fits are joined again. One code point always may fit.
func (m *meter) mayFit(span source.Span) bool {
	const shortWord = 4 * utf8.UTFMax // Such a word may have fewer tokens than its first letters.
	return span.Len() <= shortWord || float64(span.Len())*m.recentTokens <= float64(m.limit)*m.recentBytes
}

// atMost reports whether a piece has at most n tokens. It counts only if the bounds do not tell.
func (m *meter) atMost(ctx context.Context, p *piece, n int) (bool, error) {
	if p.least <= n && n < p.most {
		if err := m.count(ctx, p); err != nil {
			return false, err
		}
	}
	return p.most <= n, nil
}

// count makes a piece's bounds exact.
func (m *meter) count(ctx context.Context, p *piece) error {
	if err := ctx.Err(); err != nil || p.counted {
		return err
	}
	n, err := m.counter(p.Of(m.input))
	if err != nil {
		return fmt.Errorf("counting tokens: %w", err)
	}
	p.least, p.most = n, n
	p.counted = true
	const fading = 0.5
	m.recentBytes = fading*m.recentBytes + float64(p.Len())
	m.recentTokens = fading*m.recentTokens + float64(n)
	return nil
}
