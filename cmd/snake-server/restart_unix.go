//go:build unix

package main

import (
	"os"
	"os/signal"
	"syscall"
)

// notifyRestart relays the signal that the systemd unit sends for a restart.
func notifyRestart(c chan<- os.Signal) { signal.Notify(c, syscall.SIGUSR1) }
