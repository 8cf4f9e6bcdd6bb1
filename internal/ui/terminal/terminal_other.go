//go:build !unix

package terminal

import "github.com/gdamore/tcell/v2"

func newScreen() (tcell.Screen, error) { return tcell.NewScreen() }

// Suspend does nothing: this system has no job control.
func (t *Terminal) Suspend() {}

func (t *Terminal) redrawOnContinue() (stop func()) { return func() {} }
