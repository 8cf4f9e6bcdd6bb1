package study

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAStudyHasEveryLinkAndVariant(t *testing.T) {
	s, err := Run(40, 1)
	require.NoError(t, err)
	rows := strings.Split(strings.TrimSpace(s.Table()), "\n")
	require.Len(t, rows, 2+len(variants)+1)
	assert.Regexp(t, `^\| everything on \| 0, \d ms \|`, rows[2])
	assert.Equal(t, len(linkNames), strings.Count(rows[3], " ms"))

	var chart struct {
		Bars []struct{} `xml:"rect"`
	}
	require.NoError(t, xml.Unmarshal([]byte(s.Chart()), &chart))
	assert.Len(t, chart.Bars, 1+2*len(charted)*len(variants))
}
