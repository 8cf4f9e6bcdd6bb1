package lobby

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func (s *story) say(id MemberID, words string) error {
	_, err := s.Say(s.now, id, words)
	return err
}

func TestChatIsCleanedAndCut(t *testing.T) {
	s, long := tell(t, den(), ada), strings.Repeat("x", 1000)
	s.refuses(BadRequest, func() error { return s.say(ada, " \x1b\u202e ") })
	s.do(s.say(ada, "good\x1b\ngame"))
	s.do(s.say(ada, long))
	assert.Equal(t, []Line{{1, ada, "ada", "good game"}, {2, ada, "ada", long[:400]}}, s.Chat())
}

func TestAFloodSilencesOnlyItsSenderAndOnlyForAMoment(t *testing.T) {
	s := tell(t, den(), ada, bob)
	flood := func() error { return s.say(ada, "hi") }
	for range chatBurst {
		s.do(flood())
	}
	s.refuses(TooFast, flood)
	s.do(s.say(bob, "hush"))
	s.wait(time.Second)
	s.do(flood())
	s.refuses(TooFast, flood)
}

func TestOnlyTheLatestLinesAreKept(t *testing.T) {
	s := tell(t, den(), ada)
	for range 50 {
		s.do(s.say(ada, "hi"))
		s.wait(time.Second)
	}
	assert.Len(t, s.Chat(), 20)
	assert.EqualValues(t, 31, s.Chat()[0].Number)
}
