// Package crash turns a panic into an error, so that it ends one session and not the
// server, or is printed on a terminal that has been restored.
package crash

import (
	"fmt"
	"runtime/debug"
)

// Guard runs work, and gives a panic in it to onPanic, with its stack. With a nil onPanic
// the panic goes on.
func Guard(work func(), onPanic func(error)) {
	if onPanic != nil {
		defer func() {
			if cause := recover(); cause != nil {
				onPanic(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
		}()
	}
	work()
}
