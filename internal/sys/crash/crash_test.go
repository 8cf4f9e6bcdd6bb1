package crash

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func faulty() { panic("the cause") }

func TestAPanicIsHandedOnWithItsStack(t *testing.T) {
	var got error
	Guard(func() {}, func(err error) { got = err })
	assert.NoError(t, got)
	Guard(faulty, func(err error) { got = err })
	assert.ErrorContains(t, got, "panic: the cause")
	assert.ErrorContains(t, got, "crash.faulty")
	assert.PanicsWithValue(t, "the cause", func() { Guard(faulty, nil) })
}
