//go:build race

package game_test

// The race detector makes this package ten times slower, and it has no goroutine to watch.
func init() { spawnSeeds = 50 }
