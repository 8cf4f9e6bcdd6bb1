package shell

import (
	"context"
	"slices"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/sys/crash"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

const (
	// coalesceDelay lets a step and the frame that confirms it make one picture, where the server is near.
	coalesceDelay = 2 * time.Millisecond
	// lastWriteTimeout is how long a stalled terminal may hold up the end of Run.
	lastWriteTimeout = time.Second
)

// Run shows pages on a screen that has been initialised, until the player quits, the screen's
// input ends or ctx does. It closes any session before it returns. A panic on one of its
// goroutines comes back as an error.
//
// One goroutine owns all state. Another writes to the terminal, and while that one is
// blocked, drawing waits but keys still steer. That is why tview.Application is not used.
// A write that stays blocked outlasts Run, so a terminal that is to be restored afterwards
// must be an output.Screen.
func Run(ctx context.Context, screen tcell.Screen, o Options, screens Screens) (err error) {
	if o.Recorder == nil {
		o.Recorder, err = replay.NewRecorder(replay.Options{})
		if err != nil {
			return err
		}
		defer func() { _ = o.Recorder.Close() }() // it has no file, so it cannot fail
	}
	if o.History.Version == 0 {
		o.History = prefs.NewHistory()
	}
	ctx, cancel := context.WithCancel(ctx)
	a := &App{
		Options: o, Context: ctx, screens: screens, screen: screen, canvas: widget.NewCanvas(screen), pages: tview.NewPages(),
		pending: pendingOutput{modes: true}, tasks: make(chan func()), panics: make(chan error, 1),
	}
	crash.Guard(func() { err = a.loop() }, func(cause error) { err = cause })
	a.PopTo(nil)
	cancel()
	a.workers.Wait()
	return err
}

// loop handles one thing at a time, and draws whenever the terminal is free. One that is behind gets
// a pause after each picture, and the board in reduced motion.
func (a *App) loop() error {
	events := make(chan tcell.Event)
	a.Go(func() { a.screen.ChannelEvents(events, a.Context.Done()) })
	writes, written, stopWriting := a.startWriter()
	defer stopWriting()
	if err := a.UseTheme(a.Settings.Theme); err != nil {
		a.Problems = append(slices.Clip(a.Problems), err, a.UseTheme(theme.Default))
	}
	a.screens.First(a)

	redraw := time.NewTimer(0)
	defer redraw.Stop()
	var coalesced, rested <-chan time.Time
	for stale, writing := true, false; !a.exiting; {
		if stale && !writing && rested == nil {
			write := a.draw()
			stale, writing = false, write != nil
			if writing {
				writes <- write
			}
			redraw.Stop()
			if !a.redrawAt.IsZero() {
				redraw.Reset(time.Until(a.redrawAt))
			}
		}
		select {
		case <-written:
			writing = false
			if rest := a.pacer.wrote(time.Now()); rest > 0 {
				rested = time.After(rest)
			}
			continue
		case <-rested:
			rested = nil
			continue
		case <-a.Context.Done():
			return nil
		case err := <-a.panics:
			return err
		case ev, open := <-events:
			if !open {
				return nil
			}
			rested = nil // a key is answered without that pause
			a.handle(ev)
			a.updateSession() // at once, since a key that steers has changed the view
		case <-a.sessionChanged():
			if a.LowBandwidth { // that session has waited for the frame itself
				a.updateSession()
				break
			}
			if coalesced == nil {
				coalesced = time.After(coalesceDelay)
			}
			continue
		case <-coalesced:
			coalesced = nil
			a.updateSession()
		case task := <-a.tasks:
			task()
		case news := <-a.nextNews():
			a.toast = toast{text: widget.Sentence(news), at: time.Now(), warning: true, news: true}
		case <-redraw.C:
		}
		stale = true
	}
	return nil
}

// startWriter runs one write at a time. Stop gives the one in progress time to finish.
func (a *App) startWriter() (writes chan<- func(), written <-chan struct{}, stop func()) {
	todo, done, stopped := make(chan func(), 1), make(chan struct{}, 1), make(chan struct{})
	go a.guard(func() {
		defer close(stopped)
		for write := range todo {
			write()
			done <- struct{}{}
		}
	})
	return todo, done, func() {
		close(todo)
		select {
		case <-stopped:
		case <-time.After(lastWriteTimeout):
		}
	}
}

// guard runs work, and makes a panic in it end Run.
func (a *App) guard(work func()) { crash.Guard(work, func(err error) { wait.TrySend(a.panics, err) }) }

// Go does slow work on another goroutine, which Run waits for before it returns.
func (a *App) Go(work func()) { a.workers.Go(func() { a.guard(work) }) }

// Post has the screen's goroutine run a task. It reports false if that has ended.
func (a *App) Post(task func()) bool {
	select {
	case a.tasks <- task:
		return true
	case <-a.Context.Done():
		return false
	}
}

// goAfter does work once previous, if not nil, is closed. It closes its result when done.
func (a *App) goAfter(previous <-chan struct{}, work func()) <-chan struct{} {
	done := make(chan struct{})
	a.Go(func() {
		defer close(done)
		if previous != nil {
			<-previous
		}
		work()
	})
	return done
}
