package app

import (
	"fmt"
	"time"

	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

// VerifyReplay plays a recording through, checks every state hash, and prints a summary.
func VerifyReplay(file string, asJSON bool) error {
	s, err := replay.Open(file)
	if err != nil {
		return err
	}
	if asJSON {
		return cli.PrintJSON(struct {
			Mode     string `json:"mode"`
			Map      string `json:"map"`
			Ticks    int    `json:"ticks"`
			CutShort bool   `json:"cut_short"`
		}{s.Rules.Mode.String(), s.Map, s.Ticks, s.CutShort})
	}
	ending := ""
	if s.CutShort {
		ending = ", as far as it goes: it was cut short"
	}
	_, err = fmt.Printf("%s: %s on %s, %d ticks in %v; every state hash matches%s\n",
		file, s.Rules.Mode, s.Map, s.Ticks, s.Length.Round(time.Second), ending)
	return err
}
