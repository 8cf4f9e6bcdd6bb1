package battlesnake

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
)

const (
	// maxAnswer bounds the headers and the body of an answer. A real one is under 1 kB.
	maxAnswer = 64 << 10
	// quoteWidth is how much of a bad answer is shown.
	quoteWidth = 60
)

// An endpoint is a bot's web server.
type endpoint struct {
	base   *url.URL
	client *http.Client
}

func newEndpoint(address string) (endpoint, error) {
	base, err := url.Parse(address)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Hostname() == "" {
		return endpoint{}, fmt.Errorf("%q is not a bot's address: write one like http://localhost:8000", address)
	}
	return endpoint{base, &http.Client{
		Transport:     &http.Transport{MaxResponseHeaderBytes: maxAnswer},
		CheckRedirect: onlyToAddSlash,
	}}, nil
}

// onlyToAddSlash follows the redirect with which web frameworks answer for /snake, where they serve /snake/.
func onlyToAddSlash(next *http.Request, earlier []*http.Request) error {
	from, to := earlier[0].URL, next.URL
	if len(earlier) == 1 && earlier[0].Method == http.MethodGet && to.Scheme == from.Scheme && to.Host == from.Host && to.Path == from.Path+"/" {
		return nil
	}
	return http.ErrUseLastResponse
}

// call posts r to a path below the bot's URL, or gets that URL as it was given if r is nil.
// Its errors finish the sentence "the bot …".
func (e endpoint) call(ctx context.Context, path string, r *request, timeout time.Duration) ([]byte, error) {
	method, to, body := http.MethodGet, e.base, []byte(nil)
	if r != nil {
		method, to = http.MethodPost, e.base.JoinPath(path)
		body, _ = json.Marshal(r) // plain data always encodes
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, method, to.String(), bytes.NewReader(body))
	if err != nil {
		return nil, explain(err, path, timeout)
	}
	if r != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	// This lets the client send again on a kept connection that the bot had just closed.
	req.Header["Idempotency-Key"] = nil
	response, err := e.client.Do(req)
	if err != nil {
		return nil, explain(err, path, timeout)
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer+1))
	switch status := response.StatusCode; {
	case path == "/start" || path == "/end": // the API ignores their answers
		return nil, nil
	case status/100 == 3:
		return nil, fmt.Errorf("redirected %s to %s; redirects are not followed, so give its final address",
			path, quote(response.Header.Get("Location")))
	case status/100 != 2:
		return nil, fmt.Errorf("answered %s with status %d %s", path, status, http.StatusText(status))
	case err != nil:
		return nil, explain(err, path, timeout)
	case len(answer) > maxAnswer:
		return nil, fmt.Errorf("answered %s with more than %d KiB", path, maxAnswer>>10)
	}
	return answer, nil
}

func explain(err error, path string, timeout time.Duration) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("took more than %s to answer %s", text.Duration(timeout), path)
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" {
		return fmt.Errorf("cannot be reached (%s); check that it is running", text.Line(failure.Err.Error()))
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("hung up before it had answered %s; it may have crashed", path)
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("failed to answer %s: %s", path, text.Line(err.Error()))
}

// parseInfo checks the answer to GET /, and returns how the snake is to look.
func parseInfo(answer []byte) (customizations, error) {
	var info struct {
		Version json.Number `json:"apiversion"`
	}
	err := json.Unmarshal(answer, &info)
	if err != nil || info.Version != "1" {
		return plainLooks, fmt.Errorf(`answered / with %s, and not {"apiversion": "1"}; is it a Battlesnake?`, quote(string(answer)))
	}
	var looks customizations
	_ = json.Unmarshal(answer, &looks) // a look of the wrong type is no reason not to play
	return customizations{cmp.Or(looks.Color, plainLooks.Color), cmp.Or(looks.Head, plainLooks.Head), cmp.Or(looks.Tail, plainLooks.Tail)}, nil
}

func parseMove(answer []byte) (game.Dir, error) {
	var reply struct{ Move string }
	err := json.Unmarshal(answer, &reply)
	if err != nil || reply.Move == "" {
		return game.Straight, fmt.Errorf(`answered /move with %s, and not JSON like {"move": "up"}`, quote(string(answer)))
	}
	for _, d := range game.Dirs() {
		if strings.EqualFold(reply.Move, d.String()) {
			return d, nil
		}
	}
	return game.Straight, fmt.Errorf("answered with the move %s, and not up, down, left or right", quote(reply.Move))
}

func quote(s string) string { return "'" + text.Fit(text.Line(s), text.LineBytes, quoteWidth) + "'" }
