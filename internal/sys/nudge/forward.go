// Package nudge has moved to package wait.
package nudge

import "github.com/snakewire/snakewire/internal/sys/wait"

// Chan -> wait.Signal
type Chan = wait.Signal

// New -> wait.NewSignal
func New() Chan { return wait.NewSignal() }
