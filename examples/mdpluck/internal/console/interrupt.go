package console

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
)

// ExitInterrupted is the exit status after an interrupt.
const ExitInterrupted = 130

var interrupts = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

// writing is held while a temporary file may exist.
var writing sync.Mutex

// state is what an interrupt says about the tree. Only a function that WriteSafely runs may set it.
var state = "no file was changed"

// exitInterrupted ends the process. The caller holds writing.
func exitInterrupted() {
	StopProgress()
	Note("interrupted: %s", state)
	os.Exit(ExitInterrupted)
}

// catchInterrupts makes an interrupt wait for any write, and clear the progress line,
// before it ends the process. A run that has neither leaves interrupts to the system.
var catchInterrupts = sync.OnceFunc(func() {
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, interrupts...)
	go func() {
		<-caught
		writing.Lock()
		exitInterrupted()
	}()
})

// WriteSafely calls a function that writes files. An interrupt cancels the function's
// context, and ends the process only once the function has finished or undone its work.
func WriteSafely(ctx context.Context, write func(context.Context) error) error {
	ctx, stop := signal.NotifyContext(ctx, interrupts...)
	defer stop()
	catchInterrupts()
	writing.Lock()
	defer writing.Unlock()
	err := write(ctx)
	if ctx.Err() == nil {
		return err
	}
	StopProgress()
	// The interrupt itself is no news, but anything more is, such as a failure to undo.
	if err != nil && err.Error() != ctx.Err().Error() {
		Note("%s", wording.Error(err))
	}
	exitInterrupted()
	return err
}
