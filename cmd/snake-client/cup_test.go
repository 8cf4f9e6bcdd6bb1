package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
)

func TestARoomThatIsMadeWithACupPlaysTheCupsMaps(t *testing.T) {
	t.Parallel()
	o := quick()
	o.Maps, o.Defaults.Rules.TimeLimit, o.Defaults.Fill = assets.Maps(), 5, 2
	address := serve(t, "127.0.0.1:0", o).Addr().String()
	stdout, stderr, status := run(t, strings.Fields(address+" --room den --mode arena --cup 2 --headless --matches 1 --json")...)
	require.Zero(t, status, stderr)
	var report struct{ Results []struct{ Mode, Map string } }
	require.NoError(t, json.Unmarshal([]byte(stdout), &report))
	assert.Equal(t, []struct{ Mode, Map string }{{"arena", "portals"}}, report.Results)
}

func TestACupNeedsAGameToMake(t *testing.T) {
	t.Parallel()
	for args, says := range map[string]string{
		"--solo --cup 0": "from 1 to 20", "host --cup 21": "from 1 to 20", "--cup 3": "--room", "127.0.0.1:1 --cup 3": "--room", "--daily --cup 3": "no stage",
	} {
		_, stderr, status := run(t, strings.Fields(args)...)
		assert.Equal(t, 2, status, args)
		assert.Contains(t, stderr, says)
	}
}

func TestTheBigScreenNeedsAScreenAndAGameToWatch(t *testing.T) {
	t.Parallel()
	for _, args := range []string{"--big-screen", "--solo --big-screen", "127.0.0.1:1 --big-screen --headless"} {
		_, stderr, status := run(t, strings.Fields(args)...)
		assert.Equal(t, 2, status, args)
		assert.Contains(t, stderr, "--big-screen needs")
	}
}
