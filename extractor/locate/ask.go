package locate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
)

// maxFailuresInARow is how many calls may bring no reply at all before the
// model is taken to be down.
const maxFailuresInARow = 16

type modelLocator struct {
	model Model
	config
}

// answer is what came of one window.
type answer struct {
	window
	spans []source.Span
	err   error
}

func (l *modelLocator) Locate(ctx context.Context, request Request) (*Result, error) {
	request, err := request.checked()
	if err != nil {
		return nil, err
	}
	q := &inquiry{model: l.model, prompter: newPrompter(request)}
	var answers []answer
	for _, file := range request.Files {
		if source.IsBlank(file.Text) {
			continue
		}
		p := planner{config: l.config, prompter: q.prompter, ctx: ctx, file: withLines(file)}
		windows, err := p.plan()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Path, err)
		}
		for _, w := range windows {
			answers = append(answers, answer{window: w})
		}
	}
	err = parallel.Limited(ctx, l.parallelCalls, len(answers), func(i int) error {
		answers[i].spans, answers[i].err = q.ask(ctx, answers[i].window)
		return nil
	})
	if err != nil {
		return nil, err
	}
	result, err := collect(answers, request.MaxChars)
	cite(ctx, request, result.Spans, nil)
	return result, err
}

// inquiry makes the calls of one request.
type inquiry struct {
	model Model
	prompter

	mu       sync.Mutex
	failures int   // in a row
	fatal    error // why no further call is made
}

func (q *inquiry) ask(ctx context.Context, w window) (spans []source.Span, err error) {
	const tries = 2
	for range tries {
		reply, failure := q.call(ctx, w)
		if failure != nil {
			return nil, failure
		}
		if spans, err = w.spansIn(reply); err == nil {
			break
		}
	}
	return spans, err
}

type permanentError interface {
	error
	Permanent() bool
}

func isPermanent(err error) bool {
	fault, ok := errors.AsType[permanentError](err)
	return ok && fault.Permanent()
}

func (q *inquiry) call(ctx context.Context, w window) (Reply, error) {
	q.mu.Lock()
	fatal := q.fatal
	q.mu.Unlock()
	if fatal != nil {
		return Reply{}, fatal
	}
	reply, err := q.model.Complete(ctx, q.prompt(w))

	q.mu.Lock()
	defer q.mu.Unlock()
	if err == nil {
		q.failures = 0
		return reply, nil
	}
	q.failures++
	if isPermanent(err) || q.failures >= maxFailuresInARow {
		q.fatal = err
	}
	return Reply{}, err
}

// collect makes the result from answers that are in the order of the text.
func collect(answers []answer, maxChars int) (*Result, error) {
	result := &Result{Spans: []Passage{}}
	var gaps []Gap
	for len(answers) > 0 {
		file := answers[0].file
		n := 1
		for n < len(answers) && answers[n].file == file {
			n++
		}
		for _, span := range merged(answers[:n]) {
			if span = file.withoutBlankEnds(span); span.Len() > 0 {
				result.Spans = append(result.Spans, file.passage(span, 0))
			}
		}
		gaps, answers = append(gaps, gapsIn(answers[:n])...), answers[n:]
	}
	if maxChars > 0 {
		result.cut(maxChars)
	}
	if len(gaps) > 0 {
		return result, &UnseenError{Gaps: gaps}
	}
	return result, nil
}

// merged joins the spans of one file that overlap or touch. They hold their line
// endings, so lines that follow each other touch.
func merged(answers []answer) []source.Span {
	var all, joined []source.Span
	for _, a := range answers {
		all = append(all, a.spans...)
	}
	slices.SortFunc(all, func(a, b source.Span) int { return a.Start - b.Start })
	for _, span := range all {
		if last := len(joined) - 1; last >= 0 && span.Start <= joined[last].End {
			joined[last].End = max(joined[last].End, span.End)
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

// withoutBlankEnds drops the blank lines around a span, and its last line ending.
func (f *linedFile) withoutBlankEnds(span source.Span) source.Span {
	core := source.Trim(f.Text, span)
	if core.Len() == 0 {
		return core
	}
	return window{f, span}.clamp(f.lines.Whole(core))
}

// cut keeps the first maxChars code points, up to the end of a line unless that
// would keep nothing at all.
func (r *Result) cut(maxChars int) {
	all, room := r.Spans, maxChars
	r.Spans = []Passage{}
	for _, p := range all {
		size := utf8.RuneCountInString(p.Text)
		if size <= room {
			r.Spans, room = append(r.Spans, p), room-size
			continue
		}
		kept := firstChars(p.Text, room)
		if lineEnd := strings.LastIndexAny(p.Text[:len(kept)+1], "\r\n"); lineEnd >= 0 {
			kept = strings.TrimRight(kept[:lineEnd], "\r\n")
		} else if len(r.Spans) > 0 {
			kept = ""
		}
		if kept != "" {
			p.Text, p.End, p.EndLine = kept, p.Start+len(kept), p.StartLine+source.NewLines(kept).Count()-1
			r.Spans = append(r.Spans, p)
		}
		r.CutChars, room = r.CutChars+size-utf8.RuneCountInString(kept), 0
	}
}
