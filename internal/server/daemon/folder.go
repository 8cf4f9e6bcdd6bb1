package daemon

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/mapfile"
	"github.com/snakewire/snakewire/internal/server/store"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/netproto"
)

// A dataFolder is locked by one server, for its store and its admin socket.
type dataFolder struct {
	lock  *flock.Flock // nil if the folder is another server's, or cannot be written
	store *store.Store // nil if it cannot be opened
	// warning says what is missing. It is logged only if the server starts, so that a port
	// in use gets one message.
	warning string
	cause   slog.Attr
}

// openData locks the folder and opens its store, as far as it can. Games need neither.
func openData(data string) (f dataFolder) {
	const without = "this server keeps no scores or bans and has no admin socket"
	lock := flock.New(filepath.Join(data, "server.lock"))
	_ = os.MkdirAll(data, 0o700) // if this fails, so does the lock
	locked, err := lock.TryLock()
	switch {
	case err != nil:
		f.warning, f.cause = without+": its data folder cannot be written", slog.Any("error", err)
		return f
	case !locked:
		f.warning = without + ": another server is using its data folder; give it one of its own with --data"
		f.cause = slog.String("folder", data)
		return f
	}
	f.lock = lock
	if f.store, err = store.Open(filepath.Join(data, "scores.db")); err != nil {
		f.warning, f.cause = "this server keeps no scores or bans", slog.Any("error", err)
	}
	return f
}

func (f dataFolder) release() {
	if f.store != nil {
		_ = f.store.Close() // every write has been synced
	}
	if f.lock != nil {
		_ = f.lock.Unlock()
	}
}

// certificate returns the server's certificate. A key that cannot be saved serves for this run.
// One that is there and cannot be used is an error, since players know the server by it.
func certificate(data string, log *slog.Logger) (tls.Certificate, error) {
	cert, err := trust.ServerCertificate(data)
	if err == nil || holdsKey(data) {
		return cert, err
	}
	log.Warn("the server's key cannot be saved, so players will be asked to trust a new one after each start", "error", err)
	return trust.Ephemeral()
}

func holdsKey(data string) bool {
	return slices.ContainsFunc([]string{"server.key", "cert.pem", "key.pem"}, func(name string) bool {
		_, err := os.Lstat(filepath.Join(data, name))
		return err == nil
	})
}

// loadMaps returns the built-in maps, then those in the data folder, then those in extra
// if that is set. Each file that it skips is a problem.
func loadMaps(data, extra string) (maps []*game.Map, problems []error, err error) {
	maps = slices.Clone(assets.Maps())
	folders := []string{filepath.Join(data, "maps")}
	if info, err := os.Stat(folders[0]); err != nil || !info.IsDir() || sameFolder(folders[0], extra) {
		folders = nil
	}
	if extra != "" {
		if _, err := os.ReadDir(extra); err != nil {
			return nil, nil, fmt.Errorf("cannot read the maps folder %s: %w", extra, errors.Unwrap(err))
		}
		folders = append(folders, extra)
	}
	for _, folder := range folders {
		found, skipped := mapfile.ReadDir(os.DirFS(folder))
		for _, m := range found {
			switch {
			case slices.ContainsFunc(maps, func(other *game.Map) bool { return strings.EqualFold(other.Name(), m.Name()) }):
				skipped = append(skipped, fmt.Errorf("the name %q is taken: give this map another", m.Name()))
			case len(maps) == netproto.MaxMaps:
				skipped = append(skipped, fmt.Errorf("there is no room for %q: a server offers at most %d maps", m.Name(), netproto.MaxMaps))
			default:
				maps = append(maps, m)
			}
		}
		for _, problem := range skipped {
			problems = append(problems, fmt.Errorf("in %s: %w", folder, problem))
		}
	}
	return maps, problems, nil
}

func sameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
