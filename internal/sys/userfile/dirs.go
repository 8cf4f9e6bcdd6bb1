// Package userfile says where a user's files live, and reads and writes them safely.
package userfile

import (
	"path/filepath"
	"sync"

	"github.com/adrg/xdg"
)

// ConfigDir is the folder for files that the user edits. It may not exist yet.
func ConfigDir() string { return under(&xdg.ConfigHome) }

// DataDir is the folder for files worth a backup: keys, scores, replays. It may not exist yet.
func DataDir() string { return under(&xdg.DataHome) }

// ServerDir is the data folder of a server that is given no other. It may not exist yet.
func ServerDir() string { return filepath.Join(DataDir(), "server") }

// StateDir is the folder for files that can be lost: logs, tickets. It may not exist yet.
func StateDir() string { return under(&xdg.StateHome) }

// reloading guards the variables of package xdg.
var reloading sync.Mutex

// under follows the environment as it is now, where xdg alone reads it once.
func under(home *string) string {
	reloading.Lock()
	defer reloading.Unlock()
	xdg.Reload()
	return filepath.Join(*home, "snakewire")
}
