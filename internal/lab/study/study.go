// Package study measures the effect of each netcode technique on each link, and draws the result.
package study

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"github.com/snakewire/snakewire/internal/lab/sim"
	"github.com/snakewire/snakewire/internal/transport/sender"
)

const players = 4

var (
	linkNames = []string{"lan", "broadband", "wifi", "far", "awful", "wifi+burst", "wifi+no-udp"}
	variants  = []sender.Without{
		0, sender.NoUDP, sender.NoEarlySend, sender.NoGrace, sender.NoRepeats, sender.NoMirror,
		sender.NoRepeats | sender.NoMirror, sender.NoDualTCP,
	}
)

// A Study has one trial for each link and each variant.
type Study struct {
	links   []sim.Profile
	results [][]sim.Result // by link, then by variant
}

// Run plays every trial, on all cores.
func Run(ticks int, seed uint64) (Study, error) {
	s := Study{links: make([]sim.Profile, len(linkNames)), results: make([][]sim.Result, len(linkNames))}
	errs := make([]error, len(linkNames)*len(variants))
	var trials sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for l, name := range linkNames {
		if err := s.links[l].UnmarshalText([]byte(name)); err != nil {
			return s, err
		}
		s.results[l] = make([]sim.Result, len(variants))
		for v, without := range variants {
			cores <- struct{}{}
			trials.Go(func() {
				trial := sim.Trial{Profiles: s.links[l : l+1], Players: players, Ticks: ticks, Seed: seed, Without: without}
				s.results[l][v], errs[l*len(variants)+v] = trial.Run()
				<-cores
			})
		}
	}
	trials.Wait()
	return s, errors.Join(errs...)
}

func label(without sender.Without) string {
	if without == 0 {
		return "everything on"
	}
	return "without " + strings.ReplaceAll(without.String(), ",", " and ")
}

// Table returns the results in Markdown: late turns and wait for each variant, and then
// the bytes that it takes with everything on.
func (s Study) Table() string {
	var b strings.Builder
	row := func(head string, cell func(link int) string) {
		b.WriteString("| " + head + " |")
		for l := range s.links {
			b.WriteString(" " + cell(l) + " |")
		}
		b.WriteString("\n")
	}
	row("Late turns, wait", func(l int) string { return "`" + s.links[l].Name + "`" })
	row("---", func(int) string { return "---" })
	for v, without := range variants {
		row(label(without), func(l int) string {
			r := s.results[l][v]
			cell := fmt.Sprintf("%s, %d ms", percent(r.Late()), r.Wait(s.links[l].RTT))
			if n := r.Takeovers(); n > 0 {
				cell += fmt.Sprintf(" (%d)", n)
			}
			return cell
		})
	}
	row("bytes a second up / down, everything on", func(l int) string {
		return fmt.Sprintf("%d / %d", s.results[l][0].Room.Up, s.results[l][0].Room.Down)
	})
	return b.String()
}

func percent(share float64) string {
	if share == 0 {
		return "0"
	}
	return fmt.Sprintf("%.2f%%", share)
}
