package replay

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/sys/crash"
)

const (
	// queuedWrites is how many seconds of play may wait for the disk.
	queuedWrites = 256
	// closePatience is how long a disk that hangs can keep the program from ending.
	closePatience = 3 * time.Second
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

	mu       sync.Mutex
	about    about
	encoder  *encoder // nil while nothing is being written
	lastSeen lastSeconds
	writes   chan write // nil with nowhere to write, and once closed
	err      error
	told     map[place]bool // nil stands for the disk as a whole
}

var _ player.Recorder = (*Recorder)(nil)

// NewRecorder returns a recorder, which must be closed. It fails if File cannot be written.
func NewRecorder(o Options) (*Recorder, error) {
	var places []place
	if o.File != "" {
		file, err := newNamedFile(o.File)
		if err != nil {
			return nil, err
		}
		places = append(places, file)
	}
	if o.Dir != "" {
		places = append(places, folder(o.Dir))
	}
	return recordTo(o, places...), nil
}

func recordTo(o Options, places ...place) *Recorder {
	r := &Recorder{options: o, written: make(chan struct{}), told: map[place]bool{}}
	if len(places) == 0 {
		close(r.written)
		return r
	}
	writes := make(chan write, queuedWrites)
	r.writes = writes
	go func() {
		defer close(r.written)
		crash.Guard(func() { store(writes, places, r.fail) }, r.onPanic())
	}()
	return r
}

// Begin implements [player.Recorder].
func (r *Recorder) Begin(state *game.State, room string, mine []game.Seat, period time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.about.Room = room
	for _, seat := range mine {
		r.about.Mine = r.about.Mine.With(seat)
	}
	r.lastSeen.begin(state, room, mine)
	r.start(state, period)
}

func (r *Recorder) start(state *game.State, period time.Duration) {
	if r.writes == nil {
		return
	}
	if r.encoder != nil && (r.encoder.full() || !reflect.DeepEqual(r.encoder.layout, state.Map.Layout())) {
		r.finish()
	}
	if r.encoder == nil {
		r.encoder, r.about.Started = newEncoder(state.Map), time.Now().Truncate(time.Second)
	}
	r.encoder.start(r.about, state, period)
}

// Frame implements [player.Recorder].
func (r *Recorder) Frame(frame *game.Frame, after *game.State, period time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastSeen.frame(frame, after, storable(period))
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
	r.about = about{}
}

func (r *Recorder) finish() {
	if r.encoder != nil {
		r.encoder.end()
		r.send(true)
		r.encoder = nil
	}
}

func (r *Recorder) send(last bool) {
	w := write{first: r.encoder.bytes == 0, last: last, started: r.about.Started}
	if w.data = r.encoder.take(); len(w.data) == 0 {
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
	return r.lastSeen.death()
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

func (r *Recorder) fail(where place, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.note(where, err)
}

// note tells of each place once, since a read-only home fails in every match.
func (r *Recorder) note(where place, err error) {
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
	if r.finish(); r.writes != nil {
		close(r.writes)
		r.writes = nil
	}
	r.mu.Unlock()
	select {
	case <-r.written:
		return r.Err()
	case <-time.After(closePatience):
		return errSlowDisk
	}
}
