package locate

import (
	"fmt"
	"slices"
	"strings"
)

// UnseenError says that a model gave no usable reply about some lines. The
// result that comes with it has what was found in all the others.
type UnseenError struct {
	// Gaps is sorted by path and then by line.
	Gaps []Gap
}

// Gap is a run of lines that went unseen for one reason. It leaves out lines of
// a failed window that an overlapping window covered.
type Gap struct {
	Path string
	// StartLine and EndLine count from 1, and both are inclusive.
	StartLine, EndLine int
	// Err is the model's error, or what was wrong with its reply.
	Err error
}

// Error returns one line, which names the first ten gaps and counts the rest.
func (e *UnseenError) Error() string {
	const maxNamed = 10
	named := e.Gaps[:min(len(e.Gaps), maxNamed)]
	var causes, clauses []string
	places := map[string][]string{}
	for _, gap := range named {
		cause := strings.Join(strings.Fields(fmt.Sprint(gap.Err)), " ")
		if !slices.Contains(causes, cause) {
			causes = append(causes, cause)
		}
		places[cause] = append(places[cause], fmt.Sprintf("%s lines %d-%d", gap.Path, gap.StartLine, gap.EndLine))
	}
	for _, cause := range causes {
		clauses = append(clauses, strings.Join(places[cause], ", ")+": "+cause)
	}
	if more := len(e.Gaps) - len(named); more > 0 {
		clauses = append(clauses, fmt.Sprintf("and %d more", more))
	}
	return "not seen: " + strings.Join(clauses, "; ")
}

// Unwrap returns the error of each gap.
func (e *UnseenError) Unwrap() []error {
	var causes []error
	for _, gap := range e.Gaps {
		if gap.Err != nil {
			causes = append(causes, gap.Err)
		}
	}
	return causes
}

// gapsIn returns the lines that are in failed windows and in no successful one.
// The answers are those of one file, in order.
func gapsIn(answers []answer) []Gap {
	var gaps []Gap
	settled := 0  // the offset before which all text has been seen or put in a gap
	nextGood := 0 // the index of the next answer without an error
	for i, a := range answers {
		if a.err == nil {
			settled = a.End
			continue
		}
		for nextGood < len(answers) && (nextGood < i || answers[nextGood].err != nil) {
			nextGood++
		}
		lost := a.window
		lost.Start = max(lost.Start, settled)
		if nextGood < len(answers) {
			lost.End = min(lost.End, answers[nextGood].Start)
		}
		if lost.Len() <= 0 {
			continue
		}
		settled = lost.End
		first, last := lost.lineRange()
		if n := len(gaps) - 1; n >= 0 && first <= gaps[n].EndLine+1 && gaps[n].Err.Error() == a.err.Error() {
			gaps[n].EndLine = last
		} else {
			gaps = append(gaps, Gap{Path: a.file.Path, StartLine: first, EndLine: last, Err: a.err})
		}
	}
	return gaps
}
