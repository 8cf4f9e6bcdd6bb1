package sim

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/transport/sender"
)

func TestALongerLeadSavesTheTurnsOfAScanningLinkAndCostsTheRoomNothing(t *testing.T) {
	run := func(without sender.Without) Result {
		result, err := Trial{Profiles: []Profile{Scanning, LAN}, Players: 2, Ticks: 3000, Seed: 1, Without: without}.Run()
		require.NoError(t, err)
		return result
	}
	late := func(r Result) float64 { return Result{Players: r.Players[:1]}.Late() }
	with, without := run(0), run(sender.NoScanLead)
	assert.Greater(t, late(without), 3.0)
	assert.Less(t, late(with), 1.0)
	assert.Less(t, with.Room.MeanPastDue, without.Room.MeanPastDue)
	assert.Zero(t, with.Players[1].LateTurns)
}

func TestTheLongerLeadEndsWithTheScans(t *testing.T) {
	s, ada := alone(t, Scanning)
	s.Run(20 * second)
	assert.Greater(t, ada.View().Link.Lead, 170*ms)
	ada.Link.Scans = false
	s.Run(20 * second)
	assert.Less(t, ada.View().Link.Lead, 100*ms)
}

func TestBurstsOfLossAreNotTakenForScans(t *testing.T) {
	link := Wifi
	link.Bursts = 0.03
	s, ada := alone(t, link)
	for range 120 {
		s.Run(second)
		require.Less(t, ada.View().Link.Lead, 150*ms)
	}
}
