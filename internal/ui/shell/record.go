package shell

import (
	"github.com/snakewire/snakewire/internal/solo/record"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// KeepsRecord reports whether this screen has a record, and so the stages.
func (a *App) KeepsRecord() bool { return a.SaveRecord != nil }

// ChangeRecord changes the record and saves it, unless a bot steers. Only the first failure is shown.
func (a *App) ChangeRecord(change func(*record.Record)) {
	if !a.KeepsRecord() || a.Bot != nil {
		return
	}
	change(&a.Record)
	a.lastSave = a.goAfter(a.lastSave, func() {
		if err := a.SaveRecord(change); err != nil && !a.recordFailed {
			a.recordFailed = true
			a.Post(func() { a.Warn("Your record will not outlast this run. " + widget.Sentence(err.Error())) })
		}
	})
}
