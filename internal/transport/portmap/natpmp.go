package portmap

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	natpmp "github.com/jackpal/go-nat-pmp"
)

// natpmpWait bounds one call, which sends three times and cannot be cancelled.
// The library's own bound is 128 s.
const natpmpWait = 900 * time.Millisecond

// errNoAddress is "network failure" in RFC 6886: the router has no usable outside address.
const errNoAddress refusal = 3

type natpmpRouter struct{ route route }

func findNATPMP(ctx context.Context, route route) (router, error) {
	r := natpmpRouter{route}
	if _, err := r.address(ctx); err != nil && !isRefusal(err) {
		return nil, err
	}
	return r, nil
}

func (r natpmpRouter) address(ctx context.Context) (netip.Addr, error) {
	answer, err := callNATPMP(ctx, r.route, (*natpmp.Client).GetExternalAddress)
	switch {
	case errors.Is(err, errNoAddress):
		return netip.Addr{}, nil
	case err != nil:
		return netip.Addr{}, err
	}
	return netip.AddrFrom4(answer.ExternalIPAddress), nil
}

func (r natpmpRouter) add(ctx context.Context, t target, want uint16) (uint16, time.Duration, error) {
	answer, err := r.request(ctx, t, want, leaseTime)
	if err != nil {
		return 0, 0, err
	}
	if answer.InternalPort != t.port || answer.MappedExternalPort == 0 || answer.PortMappingLifetimeInSeconds == 0 {
		return 0, 0, errors.New("the answer is not the mapping that was asked for")
	}
	return answer.MappedExternalPort, time.Duration(answer.PortMappingLifetimeInSeconds) * time.Second, nil
}

func (r natpmpRouter) remove(ctx context.Context, t target, _ uint16) error {
	_, err := r.request(ctx, t, 0, 0)
	return err
}

func (r natpmpRouter) request(ctx context.Context, t target, outside uint16, lifetime time.Duration) (*natpmp.AddPortMappingResult, error) {
	return callNATPMP(ctx, r.route, func(c *natpmp.Client) (*natpmp.AddPortMappingResult, error) {
		return c.AddPortMappingWithDuration(strings.ToLower(string(t.protocol)), int(t.port), int(outside), lifetime)
	})
}

// callNATPMP makes one call, by the deadline that ctx must have.
func callNATPMP[T any](ctx context.Context, route route, call func(*natpmp.Client) (*T, error)) (*T, error) {
	deadline, _ := ctx.Deadline()
	wait := min(natpmpWait, time.Until(deadline))
	if ctx.Err() != nil || wait <= 0 {
		return nil, errors.New("no time is left to ask")
	}
	answer, err := call(natpmp.NewClientWithLocalAndTimeout(route.gateway.AsSlice(), route.local.AsSlice(), wait))
	if err != nil {
		// The library gives the code only as text.
		var code refusal
		if _, err := fmt.Sscanf(err.Error(), "Non-zero result code %d", &code); err == nil {
			return nil, code
		}
	}
	return answer, err
}
