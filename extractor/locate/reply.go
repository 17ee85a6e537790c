package locate

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

var (
	errNotRanges  = errors.New("the reply is not the JSON list of line ranges that was asked for")
	errOutOfRange = errors.New("every range in the reply is inverted or outside the lines that were sent")
)

// lineRange is a range of lines in a reply, with both ends inclusive. json.Number
// also accepts 3.0 and "3", which some models write.
type lineRange struct {
	Start json.Number `json:"start_line"`
	End   json.Number `json:"end_line"`
}

// spansIn returns the parts of the window that a reply chose, with their line
// endings. Only an empty list of ranges means that nothing matters.
func (w window) spansIn(reply Reply) ([]source.Span, error) {
	if reply.Incomplete != "" {
		return nil, fmt.Errorf("the reply is incomplete: %s", reply.Incomplete)
	}
	ranges, ok := findRanges(reply.Text)
	if !ok {
		return nil, errNotRanges
	}
	first, last := w.lineRange()
	var spans []source.Span
	for _, r := range ranges {
		start, startOK := wholeNumber(r.Start)
		end, endOK := wholeNumber(r.End)
		if !startOK || !endOK {
			return nil, errNotRanges
		}
		start, end = max(start, float64(first)), min(end, float64(last))
		if start <= end {
			lines := w.file.lines
			spans = append(spans, w.clamp(source.Span{Start: lines.Line(int(start)).Start, End: lines.Next(int(end))}))
		}
	}
	if len(spans) == 0 && len(ranges) > 0 {
		return nil, errOutOfRange
	}
	return spans, nil
}

// wholeNumber parses an integer. It returns a float, so that a huge one cannot overflow before it is clamped.
func wholeNumber(number json.Number) (float64, bool) {
	value, err := number.Float64()
	return value, err == nil && value == math.Trunc(value)
}

// findRanges finds the JSON in a reply. It may be the whole reply, follow a <think>
// block, or be in code fences.
func findRanges(text string) (ranges []lineRange, ok bool) {
	if ranges, ok = decodeRanges(text); ok {
		return ranges, true
	}
	// Some servers put the opening tag in the prompt, so only the closing one is sought.
	const endOfThinking = "</think>"
	if at := strings.LastIndex(text, endOfThinking); at >= 0 {
		return findRanges(text[at+len(endOfThinking):])
	}
	parts := strings.Split(text, "```")
	unclosedFence := len(parts)%2 == 0
	if unclosedFence || strings.Contains(text, "<think>") {
		return nil, false
	}
	for i := 1; i < len(parts); i += 2 {
		// Drop the language after the opening fence, as in ```json.
		body := strings.TrimLeftFunc(parts[i], func(r rune) bool { return r != '{' && r != '[' && r != '\n' })
		if fenced, isRanges := decodeRanges(body); isRanges {
			ranges = append(ranges, fenced...)
			ok = true
		} else if strings.Contains(body, "start_line") {
			return nil, false // Some of the ranges cannot be read, and must not be lost in silence.
		}
	}
	return ranges, ok
}

// decodeRanges reads {"ranges": [...]} or a bare array.
func decodeRanges(text string) ([]lineRange, bool) {
	var reply struct {
		Ranges []lineRange `json:"ranges"`
	}
	var err error
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "[") {
		err = json.Unmarshal([]byte(text), &reply.Ranges)
	} else {
		err = json.Unmarshal([]byte(text), &reply)
	}
	return reply.Ranges, err == nil && reply.Ranges != nil
}
