package replay

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/sys/crash"
	"github.com/snakewire/snakewire/internal/transport/feature"
)

const (
	// queuedWrites is how many seconds of play may wait for the disk.
	queuedWrites = 256
	// closeTimeout is how long a disk that hangs can keep the program from ending.
	closeTimeout = 3 * time.Second
)

var errSlowDisk = errors.New("the replay is cut short: the disk is not keeping up")

// Options say where a [Recorder] writes. With neither it keeps only the last death.
type Options struct {
	// File gets the first match. Later ones go beside it, as NAME-2.EXT and so on.
	File string
	// Dir is the folder of recent matches, whose oldest make way for new ones.
	Dir string
	// OnProblem, if set, is told of the first failure of File, of Dir and of a slow disk.
	// It must neither block nor call the recorder.
	OnProblem func(error)
	// OnPanic, if set, gets a panic on the goroutine that writes, in place of a crash.
	OnPanic func(error)
}

// A Recorder writes matches as they are played, and never makes play wait for a disk.
// Any goroutine may call its methods.
type Recorder struct {
	options Options
	written chan struct{}

	mu      sync.Mutex
	header  header
	encoder *encoder // nil while nothing is being written
	clipper clipper
	writes  chan write // nil with nowhere to write, and once closed
	err     error
	told    map[destination]bool // nil stands for the disk as a whole
}

var _ player.Recorder = (*Recorder)(nil)

// NewRecorder returns a recorder, which must be closed. It fails if File cannot be written.
func NewRecorder(o Options) (*Recorder, error) {
	var destinations []destination
	if o.File != "" {
		file, err := newNamedFile(o.File)
		if err != nil {
			return nil, err
		}
		destinations = append(destinations, file)
	}
	if o.Dir != "" {
		destinations = append(destinations, folder(o.Dir))
	}
	return recordTo(o, destinations...), nil
}

func recordTo(o Options, destinations ...destination) *Recorder {
	r := &Recorder{options: o, written: make(chan struct{}), told: map[destination]bool{}}
	if len(destinations) == 0 {
		close(r.written)
		return r
	}
	writes := make(chan write, queuedWrites)
	r.writes = writes
	go func() {
		defer close(r.written)
		crash.Guard(func() { store(writes, destinations, r.fail) }, r.onPanic())
	}()
	return r
}

// Begin implements [player.Recorder].
func (r *Recorder) Begin(state *game.State, room string, mine []game.Seat, period time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.header.Room = room
	for _, seat := range mine {
		r.header.Mine = r.header.Mine.With(seat)
	}
	r.clipper.begin(state, room, mine)
	r.start(state, period)
}

func (r *Recorder) start(state *game.State, period time.Duration) {
	if r.writes == nil {
		return
	}
	if r.encoder != nil && !r.encoder.continues(state) {
		r.finish()
	}
	if r.encoder == nil {
		r.encoder, r.header.Started = newEncoder(state, feature.Rules), time.Now().Truncate(time.Second)
	}
	r.encoder.start(r.header, state, period)
}

// Frame implements [player.Recorder].
func (r *Recorder) Frame(frame *game.Frame, after *game.State, period time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.clipper.frame(frame, after, storable(period))
	if r.encoder == nil {
		return
	}
	r.encoder.frame(frame, after, period)
	if r.encoder.full() {
		r.start(after, period)
	} else {
		r.send(false)
	}
}

// End implements [player.Recorder].
func (r *Recorder) End() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.finish()
	r.header = header{}
}

func (r *Recorder) finish() {
	if r.encoder != nil {
		r.encoder.end()
		r.send(true)
		r.encoder = nil
	}
}

func (r *Recorder) send(last bool) {
	w := write{first: r.encoder.bytes == 0, last: last, started: r.header.Started}
	w.data = r.encoder.take()
	if len(w.data) == 0 {
		return
	}
	select {
	case r.writes <- w:
	default:
		r.encoder = nil
		r.note(nil, errSlowDisk)
	}
}

// LastDeath returns the seconds around the latest death of a snake that was steered from
// here, with that seat as its Mine. It returns nil if the latest match has had none.
func (r *Recorder) LastDeath() *Replay {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.clipper.death.soFar()
}

// LastRoundEnd returns the seconds around the end of the latest round that was watched from here, or nil.
func (r *Recorder) LastRoundEnd() *Replay {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.clipper.roundEnd.soFar()
}

// onPanic is nil if the options' is.
func (r *Recorder) onPanic() func(error) {
	if r.options.OnPanic == nil {
		return nil
	}
	return func(err error) {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		r.mu.Lock()
		r.err = fmt.Errorf("cannot save the replay: %s", cause)
		r.mu.Unlock()
		r.options.OnPanic(err)
	}
}

func (r *Recorder) fail(where destination, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.note(where, err)
}

// note tells of each destination once, since a read-only home fails in every match.
func (r *Recorder) note(where destination, err error) {
	if _, recent := where.(folder); !recent {
		r.err = err
	}
	if !r.told[where] && r.options.OnProblem != nil {
		r.told[where] = true
		r.options.OnProblem(err)
	}
}

// Err returns the latest failure that has cost File a match, if any. Play goes on regardless.
func (r *Recorder) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err
}

// Close finishes the match in hand, waits for the disk, and returns [Recorder.Err].
func (r *Recorder) Close() error {
	r.mu.Lock()
	r.finish()
	if r.writes != nil {
		close(r.writes)
		r.writes = nil
	}
	r.mu.Unlock()
	select {
	case <-r.written:
		return r.Err()
	case <-time.After(closeTimeout):
		return errSlowDisk
	}
}
