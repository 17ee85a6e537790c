package chunk

import (
	"context"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/internal/source"
)

// maxDepth is how often a span is divided at its best cut. Only a text made to that end gets
// so deep. It is then divided at the middle one, which keeps the work linear.
const maxDepth = 256

// splitter divides a span that is too long at its best cut, and then each side likewise. On
// the way back, the two pieces that meet at a cut are joined if they fit together.
//
// So a cut stays only if the pieces beside it are too long, whatever came before them. Filling
// one chunk after another would instead move every cut below an edit.
type splitter struct {
	*document
	meter
	pieces []*piece // the text so far
}

// part is a span on its way to being pieces, with the cuts inside it.
type part struct {
	source.Span
	cuts          []cut
	before, after level // of the cuts at its ends
}

// split returns the spans of a document's chunks.
func split(ctx context.Context, doc *document, request Request) ([]source.Span, error) {
	if doc.body.Len() == 0 {
		return nil, nil
	}
	s := splitter{document: doc, meter: newMeter(doc.text, request)}
	if err := s.divide(ctx, part{Span: doc.body, cuts: doc.cuts}, 0); err != nil {
		return nil, err
	}
	var spans []source.Span
	for _, p := range s.pieces {
		var err error
		if spans, err = s.appendCounted(ctx, spans, p); err != nil {
			return nil, err
		}
	}
	return spans, nil
}

// divide adds the pieces of a part.
func (s *splitter) divide(ctx context.Context, p part, depth int) error {
	whole := &piece{Span: p.Span, before: p.before, after: p.after}
	if s.mayFit(p.Span) {
		if err := s.count(ctx, whole); err != nil {
			return err
		}
		if whole.most <= s.limit {
			s.pieces = append(s.pieces, whole)
			return nil
		}
	}
	if len(p.cuts) == 0 {
		p.cuts = s.finerCuts(p)
	}
	if len(p.cuts) == 0 || p.cuts[0].level >= punctuationLevel {
		// Rather than cut a word, leave out the indent before it.
		if word := source.Trim(s.text, p.Span); word != p.Span {
			return s.divide(ctx, part{Span: word, before: p.before, after: p.after}, depth)
		}
	}
	if len(p.cuts) == 0 {
		return fmt.Errorf("%w: the character %q on line %d has %d tokens, and the limit is %d",
			ErrSizeTooSmall, p.Of(s.text), s.lines.Number(p.Start), whole.most, s.limit)
	}
	i := len(p.cuts) / 2
	if depth < maxDepth {
		i = bestCut(p.cuts)
	}
	left, right := p.cutAt(s.text, i)
	if err := s.divide(ctx, left, depth+1); err != nil {
		return err
	}
	seam := len(s.pieces)
	if err := s.divide(ctx, right, depth+1); err != nil {
		return err
	}
	return s.joinAt(ctx, seam)
}

// cutAt returns the parts on either side of cut i. The white space between them is in neither.
func (p part) cutAt(text string, i int) (left, right part) {
	c := p.cuts[i]
	left = part{Span: source.Span{Start: p.Start, End: int(c.at)}, cuts: p.cuts[:i], before: p.before, after: c.level}
	for source.IsSpace(text[left.End-1]) {
		left.End--
	}
	right = part{Span: source.Span{Start: int(c.at), End: p.End}, cuts: p.cuts[i+1:], before: c.level, after: p.after}
	return left, right
}

// joinAt joins a piece to the one before it, if they may share a chunk and fit in one.
func (s *splitter) joinAt(ctx context.Context, seam int) error {
	left, right := s.pieces[seam-1], s.pieces[seam]
	if ok, err := s.mayShare(ctx, left, right); !ok {
		return err
	}
	both := join(left, right)
	if ok, err := s.atMost(ctx, both, s.limit); !ok {
		return err
	}
	s.pieces[seam-1] = both
	s.pieces = slices.Delete(s.pieces, seam, seam+1)
	return nil
}

// mayShare reports whether two neighbours belong in one chunk. A piece of a section or a
// declaration stays apart from others, so that it can be cited by name. It takes in only a
// neighbour that is of no use alone, such as a title or a closing brace.
func (s *splitter) mayShare(ctx context.Context, left, right *piece) (bool, error) {
	const tinyShare = 16 // A tiny piece has at most this fraction of a chunk.
	seam := left.after
	leftIsWhole := left.before <= seam
	rightIsWhole := right.after <= seam
	switch {
	case seam >= blockLevel || leftIsWhole && rightIsWhole:
		return true, nil
	case leftIsWhole:
		return s.atMost(ctx, left, s.limit/tinyShare)
	case rightIsWhole:
		return s.atMost(ctx, right, s.limit/tinyShare)
	}
	return false, nil
}

// appendCounted appends a piece's span once a count has shown that it fits. Under a counter
// for which a text costs much more than its parts, it appends those parts.
func (s *splitter) appendCounted(ctx context.Context, spans []source.Span, p *piece) ([]source.Span, error) {
	err := s.count(ctx, p)
	if err != nil || p.most <= s.limit {
		return append(spans, p.Span), err
	}
	if spans, err = s.appendCounted(ctx, spans, p.left); err != nil {
		return nil, err
	}
	return s.appendCounted(ctx, spans, p.right)
}
