//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"golang.org/x/sys/unix"
)

// openTUN makes the device badN in a namespace, with the address 198.18.N.host/24. The device
// lasts as long as the returned file.
func openTUN(namespace string, subnet, host int) (*os.File, error) {
	ns, err := os.Open("/run/netns/" + namespace)
	if err != nil {
		return nil, err
	}
	defer func() { _ = ns.Close() }()
	// A namespace belongs to a thread, which goes back to its own afterwards.
	runtime.LockOSThread()
	home, err := os.Open("/proc/thread-self/ns/net")
	if err != nil {
		return nil, err
	}
	defer func() {
		_ = unix.Setns(int(home.Fd()), unix.CLONE_NEWNET)
		_ = home.Close()
	}()
	if err := unix.Setns(int(ns.Fd()), unix.CLONE_NEWNET); err != nil {
		return nil, fmt.Errorf("enter it: %w", err)
	}

	fd, err := unix.Open("/dev/net/tun", unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("open /dev/net/tun: %w", err)
	}
	device := fmt.Sprintf("bad%d", subnet)
	request, err := unix.NewIfreq(device)
	if err != nil {
		return nil, fmt.Errorf("name %s: %w", device, err)
	}
	request.SetUint16(unix.IFF_TUN | unix.IFF_NO_PI)
	if err := unix.IoctlIfreq(fd, unix.TUNSETIFF, request); err != nil {
		return nil, fmt.Errorf("make %s: %w", device, err)
	}

	ip := exec.Command("ip", "-n", namespace, "-batch", "-")
	ip.Stdin = strings.NewReader(fmt.Sprintf(
		"link set lo up\naddr add 198.18.%d.%d/24 dev %s\nlink set %[3]s up\n", subnet, host, device))
	if out, err := ip.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("set up %s: %w: %s", device, err, out)
	}
	return os.NewFile(uintptr(fd), device), nil
}
