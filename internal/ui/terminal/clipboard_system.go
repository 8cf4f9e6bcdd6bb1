//go:build darwin || windows

package terminal

import (
	"os"

	"github.com/atotto/clipboard"
)

// copyToSystem is for the terminals that come with macOS and Windows 10, which ignore OSC 52.
func copyToSystem(text string) {
	if os.Getenv("SSH_CONNECTION") == "" { // or else the player is at another machine
		_ = clipboard.WriteAll(text) // the text is on the screen too
	}
}
