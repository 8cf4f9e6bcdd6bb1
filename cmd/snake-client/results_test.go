//go:build unix

package main

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTwoEntrantsPlayASeriesAndReportItsResults(t *testing.T) {
	t.Parallel()
	o := quick()
	o.Defaults.Rules.TimeLimit, o.Defaults.Fill = 5, 2 // alone, either would start at once against a bot
	contest := serve(t, "127.0.0.1:0", o).Addr().String() + " --room final --mode arena --wait-for 2 --headless --matches 2 --bot easy"
	var asJSON, asText string
	var entrants sync.WaitGroup
	for out, flags := range map[*string]string{&asJSON: " --key viper --json", &asText: " --key cobra"} {
		entrants.Go(func() {
			stdout, stderr, status := run(t, strings.Fields(contest+flags)...)
			assert.Zero(t, status, stderr)
			*out = stdout
		})
	}
	entrants.Wait()
	var report struct {
		Matches int
		Results []struct {
			Mode, Map string
			Players   []struct {
				Name  string
				Place int
				Score *int
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(asJSON), &report))
	assert.Equal(t, 2, report.Matches)
	require.Len(t, report.Results, 2)
	for _, r := range report.Results {
		assert.Equal(t, "arena on open", r.Mode+" on "+r.Map)
		require.Len(t, r.Players, 2)
		assert.ElementsMatch(t, []string{"viper", "cobra"}, []string{r.Players[0].Name, r.Players[1].Name})
		assert.Equal(t, 1, r.Players[0].Place)
		assert.NotNil(t, r.Players[0].Score)
	}
	assert.Contains(t, asText, "match 2, arena on open: 1. "+report.Results[1].Players[0].Name)
}

func TestTheFlagsOfAContestAreChecked(t *testing.T) {
	t.Parallel()
	for args, says := range map[string]string{
		"--matches 2":                            "--headless",
		"--headless --matches=-1":                "from 1 to",
		"--wait-for 4":                           "--room",
		"127.0.0.1:1 --room final --wait-for 99": "from 2 to 32",
		"--key ./mine.key":                       "one word",
	} {
		_, stderr, status := run(t, strings.Fields(args)...)
		assert.Equal(t, 2, status, args)
		assert.Contains(t, stderr, says)
	}
}
