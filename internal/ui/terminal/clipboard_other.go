//go:build !darwin && !windows

package terminal

func copyToSystem(string) {}
