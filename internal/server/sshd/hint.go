package sshd

import "fmt"

// keyDelayHint tells users of OpenSSH 9.5 and later how to stop it from holding keys back.
// Earlier versions refuse the option. The hint stays on the terminal, behind the game.
func keyDelayHint(clientVersion string) string {
	for _, format := range []string{"SSH-2.0-OpenSSH_%d.%d", "SSH-2.0-OpenSSH_for_Windows_%d.%d"} {
		var major, minor int
		if _, err := fmt.Sscanf(clientVersion, format, &major, &minor); err == nil && (major > 9 || major == 9 && minor >= 5) {
			return "snakewire: for quicker turns, run ssh with -o ObscureKeystrokeTiming=no\n"
		}
	}
	return ""
}
