//go:build !unix

package main

import "os"

// notifyRestart has no signal to relay here.
func notifyRestart(chan<- os.Signal) {}
