package ui_test

import (
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
)

// The board sets only the cells that changed, so it must be told when the screen lost the rest.
func TestTheBoardIsRepaintedAfterTheScreenWasChanged(t *testing.T) {
	for name, disturb := range map[string]func(r *rig){
		"dialog":  func(r *rig) { r.press("Esc", "Esc", "Esc") },
		"page":    func(r *rig) { r.press("?", "Esc") },
		"resize":  func(r *rig) { r.resize(80, 24) },
		"Ctrl-L":  func(r *rig) { r.send(tcell.NewEventKey(tcell.KeyCtrlL, 0, 0)) },
		"suspend": func(r *rig) { r.press("Ctrl-Z") },
	} {
		t.Run(name, func(t *testing.T) {
			story(t, func(r *rig) {
				r.options.Settings.ReducedMotion, r.options.Suspend = true, r.screen.Clear
				r.playOnline()
				r.wait(time.Minute)
				before := r.text()
				r.screen.Put(5, 12, "Ж", tcell.StyleDefault)
				disturb(r)
				assert.Equal(t, before, r.text())
			})
		})
	}
}

func TestAStepSetsOnlyTheCellsThatChanged(t *testing.T) {
	story(t, func(r *rig) {
		r.options.Settings.ReducedMotion = true
		r.playOnline()
		r.press("?", "Esc")
		r.screen.Put(0, 12, "Ж", tcell.StyleDefault)
		r.step()
		r.shows("Ж")
	})
}
