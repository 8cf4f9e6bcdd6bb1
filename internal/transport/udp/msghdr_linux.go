package udp

import (
	"encoding/binary"
	"net"
	"net/netip"
	"os"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A msgData is what a message points to: a Route and a buffer in the kernel's form. Its fields
// have the layout for IPv6; the smaller ones for IPv4 are laid over them.
type msgData struct {
	data   unix.Iovec
	remote unix.RawSockaddrInet6
	local  struct {
		header unix.Cmsghdr
		info   unix.Inet6Pktinfo
	}
}

// enablePktinfo turns on pktinfo, and reports whether the socket is one for IPv6.
func enablePktinfo(fd int) (ipv6 bool, err error) {
	family, err := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_DOMAIN)
	if err != nil {
		return false, os.NewSyscallError("getsockopt", err)
	}
	level, option := unix.IPPROTO_IP, unix.IP_PKTINFO
	ipv6 = family == unix.AF_INET6
	if ipv6 {
		level, option = unix.IPPROTO_IPV6, unix.IPV6_RECVPKTINFO
	}
	return ipv6, os.NewSyscallError("setsockopt", unix.SetsockoptInt(fd, level, option, 1))
}

func (d *msgData) remote4() *unix.RawSockaddrInet4 {
	return (*unix.RawSockaddrInet4)(unsafe.Pointer(&d.remote))
}

func (d *msgData) info4() *unix.Inet4Pktinfo {
	return (*unix.Inet4Pktinfo)(unsafe.Pointer(&d.local.info))
}

// port is in network order, and in the same place for both families.
func (d *msgData) port() []byte { return (*[2]byte)(unsafe.Pointer(&d.remote.Port))[:] }

// pointAt points m at a blank msgData and at data.
func (m *message) pointAt(d *msgData, data []byte) {
	*d = msgData{data: unix.Iovec{Base: unsafe.SliceData(data)}}
	d.data.SetLen(len(data))
	m.Msghdr = unix.Msghdr{
		Name: (*byte)(unsafe.Pointer(&d.remote)), Namelen: unix.SizeofSockaddrInet6,
		Iov: &d.data, Iovlen: 1,
		Control: (*byte)(unsafe.Pointer(&d.local)),
	}
	m.SetControllen(int(unsafe.Sizeof(d.local)))
}

// route reads a msgData that the kernel has filled.
func (d *msgData) route(ipv6 bool) Route {
	port := binary.BigEndian.Uint16(d.port())
	if !ipv6 {
		return Route{netip.AddrPortFrom(netip.AddrFrom4(d.remote4().Addr), port), netip.AddrFrom4(d.info4().Spec_dst)}
	}
	return Route{netip.AddrPortFrom(withZone(d.remote.Addr, d.remote.Scope_id), port), withZone(d.local.info.Addr, d.local.info.Ifindex)}
}

// setPacket makes m send p. It reports false for a route that this socket cannot take.
func (m *message) setPacket(d *msgData, p Packet, ipv6 bool) bool {
	remote, local := p.Route.Remote.Addr(), p.Route.Local
	if !remote.IsValid() || !ipv6 && (!remote.Is4() || local.Is6()) {
		return false
	}
	m.pointAt(d, p.Data)
	binary.BigEndian.PutUint16(d.port(), p.Route.Remote.Port())
	if ipv6 {
		d.remote.Family, d.remote.Addr, d.remote.Scope_id = unix.AF_INET6, remote.As16(), zoneIndex(remote)
	} else {
		d.remote.Family, d.remote4().Addr = unix.AF_INET, remote.As4()
	}
	switch {
	case !local.IsValid():
		m.SetControllen(0)
	case ipv6:
		d.local.info = unix.Inet6Pktinfo{Addr: local.As16(), Ifindex: zoneIndex(local)}
		m.control(d, unix.IPPROTO_IPV6, unix.IPV6_PKTINFO, unix.SizeofInet6Pktinfo)
	default:
		d.info4().Spec_dst = local.As4()
		m.control(d, unix.IPPROTO_IP, unix.IP_PKTINFO, unix.SizeofInet4Pktinfo)
	}
	return true
}

func (m *message) control(d *msgData, level, kind int32, size int) {
	d.local.header.Level, d.local.header.Type = level, kind
	d.local.header.SetLen(unix.CmsgLen(size))
	m.SetControllen(unix.CmsgLen(size))
}

// withZone names an interface by its index, which takes no look-up in either direction. Only a
// link-local address is tied to it; for the rest, the routing table picks the way back.
func withZone(bytes [16]byte, index uint32) netip.Addr {
	addr := netip.AddrFrom16(bytes).Unmap()
	if !addr.Is6() || !addr.IsLinkLocalUnicast() {
		return addr
	}
	var digits [10]byte
	return addr.WithZone(string(strconv.AppendUint(digits[:0], uint64(index), 10)))
}

func zoneIndex(addr netip.Addr) uint32 {
	if addr.Zone() == "" {
		return 0
	}
	if index, err := strconv.ParseUint(addr.Zone(), 10, 32); err == nil {
		return uint32(index)
	}
	if named, err := net.InterfaceByName(addr.Zone()); err == nil {
		return uint32(named.Index)
	}
	return 0
}
