package picture

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

func TestATagIsTheLettersThatSetANameApart(t *testing.T) {
	for names, want := range map[string]string{
		"ada,Bob":         "ad,Bo",
		"Mia,Milo":        "Ma,Ml",
		"Mia,Milo,Mamba":  "Mi,Ml,Ma",
		"bot 1,bot 2":     "b1,b2",
		"Sam,Sam 2,Sam 3": "Sa,S2,S3",
		"Al,al,AL":        "Al,a2,A3",
		"[x] Jo,_-_":      "xJ,2",
		"蛇の王,蛇王":          "の,王",
		"Ghita,P1":        "Gi,P5",
	} {
		assert.Equal(t, strings.Split(want, ","), makeTags(strings.Split(names, ",")), names)
	}
}

func TestTagsDifferForAnyNames(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 2)), []string{"a", "A", "v", "2", " ", "é", "蛇", "👍🏽", "-"}
	for range 100 {
		names := make([]string, game.MaxSeats)
		for i := range names {
			for range random.IntN(4) {
				names[i] += letters[random.IntN(len(letters))]
			}
		}
		seen := map[string]bool{"": true}
		for _, tag := range makeTags(names) {
			require.False(t, seen[strings.ToUpper(tag)], "%q among %q", tag, names)
			require.LessOrEqual(t, theme.Width(tag), TagWidth)
			seen[strings.ToUpper(tag)] = true
		}
	}
}
