package ui

import (
	"context"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/replay"
	"github.com/snakewire/snakewire/internal/sys/crash"
)

// gatherFor lets a step and the frame that confirms it make one picture, where the server is near.
const gatherFor = 2 * time.Millisecond

// Run shows the client on a screen that has been initialised, until the player quits, the
// screen's input ends or ctx does. It says goodbye to any server before it returns. A panic
// on one of its goroutines comes back as an error.
//
// One goroutine owns all state. Another writes to the terminal, and while that one is
// blocked, drawing waits but keys still steer. A write that stays blocked outlasts Run, so
// a terminal that is to be restored afterwards must be an output.Screen.
func Run(ctx context.Context, screen tcell.Screen, o Options) (err error) {
	if o.Recorder == nil {
		if o.Recorder, err = replay.NewRecorder(replay.Options{}); err != nil {
			return err
		}
		defer func() { _ = o.Recorder.Close() }() // it has no file, so it cannot fail
	}
	a := newApp(ctx, screen, o)
	defer a.close()
	crash.Guard(func() { err = a.loop() }, func(cause error) { err = cause })
	return err
}

// loop handles one thing at a time, and draws whenever the terminal is free.
func (a *app) loop() error {
	events := make(chan tcell.Event)
	a.spawn(func() { a.screen.ChannelEvents(events, a.ctx.Done()) })
	writes, written, stopWriting := a.startWriter()
	defer stopWriting()
	a.begin()

	redraw := time.NewTimer(0)
	defer redraw.Stop()
	var gathered <-chan time.Time
	for stale, writing := true, false; !a.quitting; {
		if stale && !writing {
			write, again := a.draw(time.Now())
			if redraw.Stop(); !again.IsZero() {
				redraw.Reset(time.Until(again))
			}
			if stale, writing = false, write != nil; writing {
				writes <- write
			}
		}
		select {
		case <-written:
			writing = false
			continue
		case <-a.ctx.Done():
			return nil
		case err := <-a.failed:
			return err
		case ev, open := <-events:
			if !open {
				return nil
			}
			a.handle(ev)
			a.look() // at once, since a key that steers has changed the view
		case <-a.changed():
			if gathered == nil {
				gathered = time.After(gatherFor)
			}
			continue
		case <-gathered:
			gathered = nil
			a.look()
		case task := <-a.tasks:
			task()
		case news := <-a.news():
			a.toast = toast{text: sentence(news), at: time.Now(), warning: true, news: true}
		case <-redraw.C:
		}
		stale = true
	}
	return nil
}

// lastWrite is how long a stalled terminal may hold up the end of Run.
const lastWrite = time.Second

// startWriter runs one write at a time. Stop gives the one in hand time to finish.
func (a *app) startWriter() (writes chan<- func(), written <-chan struct{}, stop func()) {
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
		case <-time.After(lastWrite):
		}
	}
}

// guard runs work, and makes a panic in it end Run.
func (a *app) guard(work func()) {
	crash.Guard(work, func(err error) {
		select {
		case a.failed <- err:
		default:
		}
	})
}

// spawn does slow work on another goroutine, which Run waits for before it returns.
func (a *app) spawn(work func()) { a.working.Go(func() { a.guard(work) }) }

// post has the screen's goroutine run a task. It reports false if that has ended.
func (a *app) post(task func()) bool {
	select {
	case a.tasks <- task:
		return true
	case <-a.ctx.Done():
		return false
	}
}

// after spawns work that waits its turn, and returns what closes once it is done.
func (a *app) after(turn <-chan struct{}, work func()) <-chan struct{} {
	done := make(chan struct{})
	a.spawn(func() {
		defer close(done)
		if turn != nil {
			<-turn
		}
		work()
	})
	return done
}

// look takes in the session's view as it is now, if there is a session.
func (a *app) look() {
	if a.visit == nil {
		return
	}
	select {
	case <-a.changed():
	default:
	}
	a.visit.update()
}

// changed is nil, and so never ready, while there is no session.
func (a *app) changed() <-chan struct{} {
	if a.visit == nil {
		return nil
	}
	return a.visit.session.Changed()
}
