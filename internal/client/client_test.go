package client

import (
	"context"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

func TestSomethingElseOnThePortIsNamed(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { _ = listener.Close() }()
	go func() {
		if conn, err := listener.Accept(); err == nil {
			_, _ = conn.Write([]byte("220 a mail server\r\n"))
			_, _ = conn.Read(make([]byte, 1<<16))
			_ = conn.Close()
		}
	}()
	_, err = Connect(context.Background(), Options{Address: listener.Addr().String()})
	assert.ErrorContains(t, err, "not a Snakewire server")
}

func TestAPanicWhileConnectingIsAnError(t *testing.T) {
	c, err := Connect(t.Context(), Options{
		Dial:    func(context.Context) (net.Conn, error) { panic("a broken dialler") },
		OnPanic: func(error) {},
	})
	assert.Nil(t, c)
	assert.ErrorContains(t, err, "a broken dialler")
}

// welcomingServer dials a server that welcomes the client and then says no more.
func welcomingServer(context.Context) (net.Conn, error) {
	ours, theirs := net.Pipe()
	go func() {
		defer func() { _ = theirs.Close() }()
		_, _ = netproto.Read(theirs, netproto.MaxMessage)
		_, _ = theirs.Write(netproto.Append(nil, &netproto.Welcome{Version: netproto.Version, Defaults: lobby.DefaultSettings(game.Classic)}))
		_, _ = io.Copy(io.Discard, theirs)
	}()
	return ours, nil
}

func TestAWaitThatIsCutShortByCloseIsAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, err := Connect(t.Context(), Options{Dial: welcomingServer})
		require.NoError(t, err)
		time.AfterFunc(time.Millisecond, c.Close)
		assert.ErrorIs(t, c.Await(t.Context(), func(v player.View) bool { return v.Rooms != nil }, nil), context.Canceled)
		time.Sleep(time.Second)
	})
}
