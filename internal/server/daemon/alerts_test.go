package daemon_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/sys/cli"
)

func TestTheAlertsUseMetricsThatExist(t *testing.T) {
	t.Parallel()
	metrics := start(t, t.TempDir(), "metrics = '127.0.0.1:0'").get("/metrics")
	assert.Contains(t, metrics, `version="`+cli.Version()+`"} 1`)
	alerts, err := os.ReadFile("../../../packaging/alerts.yml")
	require.NoError(t, err)
	names := regexp.MustCompile(`snakewire_\w+`).FindAllString(string(alerts), -1)
	require.NotEmpty(t, names)
	for _, name := range names {
		if !strings.HasPrefix(name, "snakewire_fleet_") { // a lone server has none
			assert.Contains(t, metrics, "# TYPE "+name+" ")
		}
	}
}
