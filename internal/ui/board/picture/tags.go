package picture

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// TagWidth is the columns of a tag, which stands for a name on a snake.
const TagWidth = 2

// GhostMark is the ghost pickup as text. No tag is like it.
const GhostMark = "Gh"

// A tagCache holds the tags of some names in one theme.
type tagCache struct {
	names [game.MaxSeats]string
	theme *theme.Theme
	tags  []string
}

// Tag returns a seat's tag, which differs from all others in the match.
func (c *Context) Tag(seat game.Seat) string {
	if n := c.PlayerNumber(seat); n > 0 {
		return "P" + strconv.Itoa(n)
	}
	return c.tagCache.tags[seat]
}

func (c *Context) readTags() {
	var names [game.MaxSeats]string
	for seat := range c.State.Snakes {
		if snake := &c.State.Snakes[seat]; snake.Seated {
			names[seat] = snake.Name
		}
	}
	if names == c.tagCache.names && c.Theme == c.tagCache.theme {
		return
	}
	c.tagCache = tagCache{names: names, theme: c.Theme}
	for seat, name := range names {
		names[seat] = c.Theme.Plain(name)
	}
	c.tagCache.tags = makeTags(names[:])
	for seat, tag := range c.tagCache.tags {
		c.tagCache.tags[seat] = c.Plain(tag + "  "[theme.Width(tag):]).Text
	}
}

// makeTags gives each name its first two letters. Names that would share them take a later
// letter that sets them apart, so Mia and Milo are Ma and Ml. Case is not a difference.
func makeTags(names []string) []string {
	letters, starts := make([][]string, len(names)), make([]string, len(names))
	for i, name := range names {
		for cluster := range theme.Clusters(name) {
			if strings.ContainsFunc(cluster, func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.So) }) {
				letters[i] = append(letters[i], cluster)
			}
		}
		starts[i] = canvas.Truncate(strings.Join(letters[i], ""), TagWidth)
	}
	tags := make([]string, len(names))
	taken := []string{"", GhostMark, "P1", "P2", "P3", "P4"}
	offer := func(i int, tag string) {
		tag = canvas.Truncate(tag, TagWidth)
		if tags[i] == "" && !slices.ContainsFunc(taken, func(t string) bool { return strings.EqualFold(t, tag) }) {
			tags[i], taken = tag, append(taken, tag)
		}
	}
	rivals := make([][][]string, len(names))
	for i := range names {
		for j := range names {
			if j != i && strings.EqualFold(starts[i], starts[j]) {
				rivals[i] = append(rivals[i], letters[j])
			}
		}
		if rivals[i] == nil {
			offer(i, starts[i])
		}
	}
	for i, own := range letters {
		first := canvas.Truncate(starts[i], 1) // empty if it is wide, so that a later letter stands alone
		for _, onlyMine := range []bool{true, false} {
			for at := 1; at < len(own); at++ {
				shared := func(rival []string) bool { return at < len(rival) && strings.EqualFold(rival[at], own[at]) }
				if !onlyMine || !slices.ContainsFunc(rivals[i], shared) {
					offer(i, first+own[at])
				}
			}
		}
		offer(i, starts[i])
		for n := 2; n <= 9; n++ {
			offer(i, first+strconv.Itoa(n))
		}
		for n := 10; tags[i] == ""; n++ {
			offer(i, strconv.Itoa(n))
		}
	}
	return tags
}
