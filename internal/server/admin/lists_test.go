package admin

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/server/store"
)

func TestANameInCSVIsNeverAFormula(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "＝1": "'＝1", "a;=1": "a;'=1",
		`a,"=1`: `a,"=1`, "Jean-Luc": "Jean-Luc",
	} {
		var out strings.Builder
		require.NoError(t, Print(&out, Scores, Reply{Scores: []store.Row{{Record: ledger.Record{Name: name, Rating: -5}}}}, CSV))
		rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, []string{want, "-5"}, rows[1][2:4])
	}
}

func TestAnEmptyListIsStillAList(t *testing.T) {
	var out strings.Builder
	require.NoError(t, Print(&out, Players, Reply{}, JSON))
	assert.Equal(t, "[]\n", out.String())
}
