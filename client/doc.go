// Package client puts a Go program in a game of Snakewire.
package client
