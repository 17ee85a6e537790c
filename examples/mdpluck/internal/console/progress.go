package console

import (
	"fmt"
	"os"
	"sync"
	"time"
)

const (
	progressDelay    = time.Second // A quicker run shows no progress.
	progressInterval = 100 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// progress is the state of the progress line on stderr.
var progress struct {
	sync.Mutex
	timer       *time.Timer // nil while no activity is under way
	activity    string
	done, total int
	isShown     bool
}

// StartProgress shows an activity on stderr if it proves slow, until [StopProgress].
// It returns the function that takes the counts of files, for a request's Progress
// field. If stderr is no terminal, nothing is shown and the function is nil.
func StartProgress(activity string) (update func(done, total int)) {
	if !takesEscapeCodes(os.Stderr) {
		return nil
	}
	catchInterrupts()
	progress.Lock()
	defer progress.Unlock()
	progress.activity = activity
	progress.done, progress.total = 0, 0
	progress.timer = time.AfterFunc(progressDelay, drawProgress)
	return func(done, total int) {
		progress.Lock()
		defer progress.Unlock()
		progress.done, progress.total = done, total
	}
}

func drawProgress() {
	progress.Lock()
	defer progress.Unlock()
	if progress.timer == nil {
		return
	}
	line := progress.activity + "..."
	if progress.total > 0 {
		line += fmt.Sprintf(" %d of %d files read", progress.done, progress.total)
	}
	fmt.Fprint(os.Stderr, clearLine, line)
	progress.isShown = true
	progress.timer.Reset(progressInterval)
}

// StopProgress clears the progress line. Call it before printing anything else.
func StopProgress() {
	progress.Lock()
	defer progress.Unlock()
	if progress.timer != nil {
		progress.timer.Stop()
		progress.timer = nil
	}
	if progress.isShown {
		fmt.Fprint(os.Stderr, clearLine)
		progress.isShown = false
	}
}
