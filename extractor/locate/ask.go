package locate

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
)

// maxFailuresInARow is how many calls may fail one after another before the model
// is assumed to be down, and no more are made.
const maxFailuresInARow = 16

// modelLocator is the Locator that New returns.
type modelLocator struct {
	model Model
	config
}

// answer holds the spans that the model chose in one window, or why it chose none.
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
	c := &modelCalls{model: l.model, prompter: newPrompter(request)}
	var answers []answer
	for _, file := range request.Files {
		if source.IsBlank(file.Text) {
			continue
		}
		p := planner{config: l.config, prompter: c.prompter, ctx: ctx, file: withLines(file)}
		windows, err := p.plan()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Path, err)
		}
		for _, w := range windows {
			answers = append(answers, answer{window: w})
		}
	}
	err = parallel.Limited(ctx, l.parallelCalls, len(answers), func(i int) error {
		answers[i].spans, answers[i].err = c.ask(ctx, answers[i].window)
		return nil
	})
	if err != nil {
		return nil, err
	}
	result, err := collect(answers, request.MaxChars)
	newCiter(request).cite(ctx, result.Spans)
	return result, err
}

// modelCalls makes the calls to the model for one request. Goroutines may share it.
type modelCalls struct {
	model Model
	prompter

	mu       sync.Mutex
	failures int   // how many of the latest calls failed
	fatal    error // once set, it is returned in place of any further call
}

// ask returns the spans that the model chooses in a window. It asks again after an
// unusable reply, but not after an error, since retrying is the model's job.
func (c *modelCalls) ask(ctx context.Context, w window) (spans []source.Span, err error) {
	const tries = 2
	for range tries {
		reply, failure := c.call(ctx, w)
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

// call sends one prompt, unless an earlier failure has shown that to be useless.
func (c *modelCalls) call(ctx context.Context, w window) (Reply, error) {
	c.mu.Lock()
	fatal := c.fatal
	c.mu.Unlock()
	if fatal != nil {
		return Reply{}, fatal
	}
	reply, err := c.model.Complete(ctx, c.prompt(w))

	c.mu.Lock()
	defer c.mu.Unlock()
	if err == nil {
		c.failures = 0
		return reply, nil
	}
	c.failures++
	if isPermanent(err) || c.failures >= maxFailuresInARow {
		c.fatal = err
	}
	return Reply{}, err
}

// collect builds the result from answers that are sorted by file and position.
func collect(answers []answer, maxChars int) (*Result, error) {
	result := &Result{Spans: []Passage{}}
	var gaps []Gap
	for len(answers) > 0 {
		file := answers[0].file
		n := 1
		for n < len(answers) && answers[n].file == file {
			n++
		}
		ofFile := answers[:n]
		answers = answers[n:]
		for _, span := range mergedSpans(ofFile) {
			if span = file.withoutBlankEnds(span); span.Len() > 0 {
				result.Spans = append(result.Spans, file.passage(span, 0))
			}
		}
		gaps = append(gaps, gapsIn(ofFile)...)
	}
	if maxChars > 0 {
		result.cut(maxChars)
	}
	if len(gaps) > 0 {
		return result, &UnseenError{Gaps: gaps}
	}
	return result, nil
}

// mergedSpans returns the spans chosen in one file, joining those that overlap or
// touch. A span includes its last line ending, so consecutive lines touch.
func mergedSpans(answers []answer) []source.Span {
	var all []source.Span
	for _, a := range answers {
		all = append(all, a.spans...)
	}
	return source.Union(all)
}

// withoutBlankEnds drops the blank lines around a span, and its last line ending.
func (f *linedFile) withoutBlankEnds(span source.Span) source.Span {
	core := source.Trim(f.Text, span)
	if core.Len() == 0 {
		return core
	}
	return window{f, span}.clamp(f.lines.Whole(core))
}

// cut drops what follows the first maxChars code points of the passages. It cuts at
// the end of a line, unless that would leave the result empty.
func (r *Result) cut(maxChars int) {
	all := r.Spans
	r.Spans = []Passage{}
	room := maxChars
	for _, p := range all {
		size := utf8.RuneCountInString(p.Text)
		if size <= room {
			r.Spans = append(r.Spans, p)
			room -= size
			continue
		}
		kept := firstChars(p.Text, room)
		if lineEnd := strings.LastIndexAny(p.Text[:len(kept)+1], "\r\n"); lineEnd >= 0 {
			kept = strings.TrimRight(kept[:lineEnd], "\r\n")
		} else if len(r.Spans) > 0 {
			kept = ""
		}
		if kept != "" {
			p.Text = kept
			p.End = p.Start + len(kept)
			p.EndLine = p.StartLine + source.NewLines(kept).Count() - 1
			r.Spans = append(r.Spans, p)
		}
		r.CutChars += size - utf8.RuneCountInString(kept)
		room = 0
	}
}
