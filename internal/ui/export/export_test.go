package export

import (
	"bytes"
	"encoding/json"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// open returns 59 seconds of an arena, in which ada, bob and two others play.
func open(t testing.TB) (*replay.Replay, Options) {
	r, err := replay.Open("../../replay/testdata/v1-arena.snake")
	require.NoError(t, err)
	look, err := theme.Load("", "")
	require.NoError(t, err)
	return r, Options{Theme: look}
}

func write(t testing.TB, name string, r *replay.Replay, o Options) *bytes.Buffer {
	format, err := FormatOf(name)
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, format.Write(&file, r, o))
	return &file
}

func TestAGIFsFramesAddUpToTheLastPicture(t *testing.T) {
	r, o := open(t)
	o.From, o.To = 29*time.Second, 31*time.Second
	file, err := gif.DecodeAll(write(t, "clip.GIF", r, o))
	require.NoError(t, err)
	assert.Equal(t, 0, file.LoopCount, "it loops for ever")
	shown, length := image.NewRGBA(image.Rect(0, 0, 640, 384)), 0
	require.Equal(t, shown.Bounds(), file.Image[0].Bounds())
	for i, frame := range file.Image {
		draw.Draw(shown, frame.Bounds(), frame, frame.Bounds().Min, draw.Over)
		length += file.Delay[i]
	}
	assert.Len(t, file.Image, 21)
	assert.Equal(t, 300, length)

	film := newFilm(r, o)
	for range film.pictures(false) {
	}
	glyphs, err := newGlyphs()
	require.NoError(t, err)
	for i, c := range film.shown {
		if c.width == 0 {
			continue
		}
		box := change{image.Pt(i%80, i/80), c}.bounds()
		for j, ink := range glyphs.mask(c) {
			pixel := shown.RGBAAt(box.Min.X+j%box.Dx(), box.Min.Y+j/box.Dx())
			got := theme.RGB(pixel.R)<<16 | theme.RGB(pixel.G)<<8 | theme.RGB(pixel.B)
			if ink == 0 && got != c.bg || ink == inkLevels-1 && got != c.fg {
				t.Fatalf("the cell %+v at %v has a pixel of %06x", c, box.Min, got)
			}
		}
	}
}

func TestACastHasAHeaderTimedEventsAndTheStandings(t *testing.T) {
	r, o := open(t)
	o.From, o.Size = 58*time.Second, Size{100, 30}
	header, events, _ := strings.Cut(write(t, "clip.cast", r, o).String(), "\n")
	assert.JSONEq(t, `{"version": 2, "width": 100, "height": 30, "title": "Snakewire: arena on portals"}`, header)
	output, last := "", 0.0
	for line := range strings.Lines(events) {
		var event [3]any
		require.NoError(t, json.Unmarshal([]byte(line), &event))
		require.GreaterOrEqual(t, event[0], last)
		require.Equal(t, "o", event[1])
		output, last = output+event[2].(string), event[0].(float64)
	}
	assert.InDelta(t, (r.Length - o.From + lastShown + standingsShown).Seconds(), last, 0.1)
	words := regexp.MustCompile(`\x1b\[[0-9;?]*[mHJlh]`).ReplaceAllString(output, "")
	assert.Contains(t, words, "Zoë")
	assert.Contains(t, words, "standings")
	assert.NotContains(t, words, "\x1b")
}

func TestAPartThatIsNotInTheMatchIsRefused(t *testing.T) {
	r, o := open(t)
	format, _ := FormatOf("a.gif")
	o.From = time.Minute
	assert.ErrorContains(t, format.Write(io.Discard, r, o), "the match lasts 59.1s")
	o.From, o.To = 20*time.Second, 10*time.Second
	assert.ErrorContains(t, format.Write(io.Discard, r, o), "the end must come after the start")
	_, err := FormatOf("a.mp4")
	assert.ErrorContains(t, err, ".gif or .cast")
}

func TestTimesAndSizesAreReadAsPeopleTypeThem(t *testing.T) {
	for _, typed := range []string{"1:05", "01:05.0", "65", "65s", "1m5s", " 1M 5S "} {
		var at Time
		require.NoError(t, at.UnmarshalText([]byte(typed)))
		assert.Equal(t, Time(65*time.Second), at, typed)
	}
	for _, typed := range []string{"", "-5s", "1:", "soon"} {
		assert.ErrorContains(t, new(Time).UnmarshalText([]byte(typed)), "such as 1:05", typed)
	}
	for _, typed := range []string{"120x30", "120X30", "120 × 30"} {
		var size Size
		require.NoError(t, size.UnmarshalText([]byte(typed)))
		assert.Equal(t, Size{120, 30}, size, typed)
	}
	assert.ErrorContains(t, new(Size).UnmarshalText([]byte("1920x1080")), "30x10 to 300x140")
}

func FuzzFlags(f *testing.F) {
	f.Add("1:05")
	f.Add("120x30")
	f.Fuzz(func(t *testing.T, typed string) {
		if at := Time(0); at.UnmarshalText([]byte(typed)) == nil {
			assert.GreaterOrEqual(t, at, Time(0))
		}
		if size := (Size{}); size.UnmarshalText([]byte(typed)) == nil {
			assert.True(t, size.Columns > 0 && size.Rows > 0 && size.Columns*size.Rows <= maxSize.Columns*maxSize.Rows)
		}
	})
}

func BenchmarkAMinute(b *testing.B) {
	r, o := open(b)
	for _, name := range []string{".gif", ".cast"} {
		b.Run(name[1:], func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(write(b, name, r, o).Len())/1e6, "MB")
			}
		})
	}
}
