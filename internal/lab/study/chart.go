package study

import (
	"fmt"
	"math"
	"strings"
)

// The chart's layout, in pixels.
const (
	labelWidth  = 190
	panelWidth  = 150
	barWidth    = 100
	rowHeight   = 19
	panelHeight = 64 + 8*rowHeight
	margin      = 16
)

// charted are the links on which the techniques differ enough to draw.
var charted = []int{1, 2, 3, 4, 6}

// Chart returns the results as an SVG picture: a panel of bars for each link.
func (s Study) Chart() string {
	var b strings.Builder
	width, height := 2*margin+labelWidth+len(charted)*panelWidth, margin+2*panelHeight
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12" fill="#24292f">`+"\n", width, height)
	fmt.Fprintf(&b, `<rect width="%d" height="%d" fill="#ffffff"/>`+"\n", width, height)
	s.panels(&b, margin, "Wait beyond the round trip, 99th percentile", func(l, v int) (float64, string) {
		wait := s.results[l][v].Wait(s.links[l].RTT)
		return float64(wait), fmt.Sprintf("%d ms", wait)
	})
	s.panels(&b, margin+panelHeight, "Late turns", func(l, v int) (float64, string) {
		return s.results[l][v].Late(), percent(s.results[l][v].Late())
	})
	b.WriteString("</svg>\n")
	return b.String()
}

func (s Study) panels(b *strings.Builder, top int, title string, measure func(link, variant int) (float64, string)) {
	write := func(x, y int, attributes, text string) {
		fmt.Fprintf(b, `<text x="%d" y="%d"%s>%s</text>`+"\n", x, y, attributes, text)
	}
	rowAt := func(v int) int { return top + 44 + v*rowHeight }
	write(margin, top+12, ` font-size="15" font-weight="bold"`, title+" (each link to its own scale)")
	for v, without := range variants {
		write(margin, rowAt(v)+11, "", label(without))
	}
	for column, l := range charted {
		left, most := margin+labelWidth+column*panelWidth, math.SmallestNonzeroFloat64
		write(left, top+36, ` font-weight="bold"`, s.links[l].Name)
		for v := range variants {
			value, _ := measure(l, v)
			most = max(most, value)
		}
		for v := range variants {
			value, text := measure(l, v)
			length, colour := max(1, int(value/most*(barWidth-8))), "#d1743f"
			if v == 0 {
				colour = "#2f7fbf"
			}
			fmt.Fprintf(b, `<rect x="%d" y="%d" width="%d" height="14" fill="%s"/>`+"\n", left, rowAt(v), length, colour)
			write(left+length+4, rowAt(v)+11, ` font-size="11"`, text)
		}
	}
}
