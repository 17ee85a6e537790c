package locate

import (
	"context"
	"fmt"
	"sort"

	"github.com/mdpluck/mdpluck/internal/source"
)

const (
	// minPiece is the fewest bytes of a long line that are worth a call.
	minPiece = 32
	// usualTokenBytes is the typical size of a token. It gives a first guess at how much text fits in a prompt.
	usualTokenBytes = 4
)

// window is the part of a file that one call shows: whole lines with their
// endings, or a piece of a line that is too long for the safe zone.
type window struct {
	file *linedFile
	source.Span
}

func (w window) lineRange() (first, last int) { return w.file.lines.Range(w.Span) }

// clamp returns the part of s that is in the window, which may be empty.
func (w window) clamp(s source.Span) source.Span {
	start := min(max(s.Start, w.Start), w.End)
	return source.Span{Start: start, End: max(start, min(s.End, w.End))}
}

// planner cuts one file into windows whose prompts fit in the safe zone. It keeps
// its first error, after which fits is always false.
type planner struct {
	config
	prompter
	ctx  context.Context
	file *linedFile
	err  error
}

// plan returns windows that cover the file. Both their starts and their ends are in order.
func (p *planner) plan() ([]window, error) {
	size := len(p.file.Text)
	if p.ceiling(0, size) == size && p.fits(0, size) {
		return []window{p.window(0, size)}, nil
	}
	var windows []window
	start := 0
	seen := 0 // the end of the last window
	for seen < size && p.err == nil {
		end := p.endOfLines(start)
		if end <= seen && start < seen {
			start = seen // The overlap leaves no room for a new line.
			continue
		}
		if end == start {
			end = p.endOfPiece(start)
		}
		w := p.window(start, end)
		windows = append(windows, w)
		start = p.startAfter(w)
		seen = end
	}
	return windows, p.err
}

func (p *planner) window(start, end int) window {
	return window{p.file, source.Span{Start: start, End: end}}
}

// startAfter returns where the window after w starts. The two overlap in proportion to the lines in w.
func (p *planner) startAfter(w window) int {
	first, last := w.lineRange()
	share := float64(last-first+1) * float64(p.overlap) / float64(p.windowLines)
	if repeated := min(int(share+0.5), last-first); repeated > 0 {
		return p.file.lines.Next(last - repeated)
	}
	return w.End
}

// endOfLines returns the end of the largest window of whole lines that begins at
// start, or start if not even one line fits.
func (p *planner) endOfLines(start int) int {
	lines := p.file.lines
	first := lines.Number(start)
	count := min(p.windowLines, lines.Count()-first+1)
	ceiling := p.ceiling(start, lines.Next(first+count-1))
	tooLong := func(i int) bool { return lines.Next(first+i) > ceiling || !p.fits(start, lines.Next(first+i)) }
	if tooLong(count - 1) {
		count = sort.Search(count-1, tooLong)
	}
	if count == 0 {
		return start
	}
	return lines.Next(first + count - 1)
}

// endOfPiece returns where to cut a line whose rest, from start on, does not fit in one window.
func (p *planner) endOfPiece(start int) int {
	text := p.file.Text
	ceiling := p.ceiling(start, p.file.lines.At(start).End)
	size := sort.Search(ceiling-start, func(n int) bool { return !p.fits(start, source.RuneStart(text, start+n+1)) })
	if size < minPiece {
		needed := p.tokens(p.window(start, start))
		if p.err == nil {
			p.err = fmt.Errorf("the safe zone of %d tokens leaves no room for the file: "+
				"the instructions and the conversation take %d", p.safeZone, needed)
		}
		return start
	}
	return start + lastBreak(text[start:source.RuneStart(text, start+size)])
}

// ceiling returns an offset, at most limit, past which no window from start can end.
// It doubles a guess, so that the tokens of a far larger text are never counted.
func (p *planner) ceiling(start, limit int) int {
	for size := min(p.safeZone, source.MaxSize) * usualTokenBytes; start+size < limit; size *= 2 {
		if !p.fits(start, source.RuneStart(p.file.Text, start+size)) {
			return start + size
		}
	}
	return limit
}

// fits reports whether the prompt for a part of the file fits in the safe zone.
func (p *planner) fits(start, end int) bool {
	return p.tokens(p.window(start, max(start, end))) <= p.safeZone && p.err == nil
}

// tokens counts the tokens in the prompt for a window.
func (p *planner) tokens(w window) (total int) {
	if p.err == nil {
		p.err = p.ctx.Err()
	}
	if p.err != nil {
		return 0
	}
	for _, message := range p.prompt(w).Messages {
		n, err := p.countTokens(message.Content)
		if err != nil {
			p.err = fmt.Errorf("counting tokens: %w", err)
		}
		total += n
	}
	return total
}
