package mapfit

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/assets"
)

func TestTheMapSuitsTheCrowdAndTheSmallestWindow(t *testing.T) {
	large, plain, tiny, unknown := Window{128, 94}, Window{39, 21}, Window{14, 7}, Window{}
	for _, c := range []struct {
		snakes  int
		windows []Window
		wishes  []string
		want    string
	}{
		{0, nil, []string{"open"}, "open"},
		{10, []Window{large}, []string{"open"}, "open"},
		{11, nil, []string{"open"}, "stadium"},
		{16, []Window{large, usual}, nil, "stadium"},
		{17, []Window{large}, nil, "city"},
		{32, []Window{large}, []string{"plains"}, "plains"},
		{32, []Window{large, usual}, []string{"plains"}, "city"},
		{32, []Window{large, unknown}, []string{"plains"}, "city"},
		{16, []Window{large, plain}, nil, "open"},
		{2, []Window{tiny}, []string{"duel", "pillars"}, "pillars"},
		{7, nil, []string{"lanes", "cross"}, "cross"},
		{12, nil, []string{"pillars", "city"}, "city"},
	} {
		assert.Equal(t, c.want, Choose(assets.Maps(), c.wishes, c.snakes, Smallest(c.windows)).Name(), "%+v", c)
	}
}
