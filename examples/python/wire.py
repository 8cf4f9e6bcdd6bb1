"""Bit fields, the TLS connection and signed datagrams. See docs/protocol.md."""

import socket
import ssl
import struct
import time


class ProtocolError(Exception):
    """The server refused us, or sent something that we cannot use."""


class Reader:
    """Reads fields that are packed most significant bit first."""

    def __init__(self, data):
        self.data = data
        self.at = 0

    def bits(self, width):
        first, self.at = self.at // 8, self.at + width
        if self.at > 8 * len(self.data):
            raise ProtocolError("a message ends too soon")
        covering = int.from_bytes(self.data[first : (self.at + 7) // 8], "big")
        return covering >> (-self.at % 8) & ((1 << width) - 1)

    def signed(self, width):
        value = self.bits(width)
        return value - (1 << width) if value >> (width - 1) else value

    def bytes(self, count):
        return self.bits(8 * count).to_bytes(count, "big")

    def text(self, count_width=8):
        text = self.bytes(self.bits(count_width)).decode(errors="replace")
        return "".join(filter(str.isprintable, text))

    def cell(self):
        return self.bits(7), self.bits(7)

    def list(self, count_width, read_one):
        return [read_one() for _ in range(self.bits(count_width))]


class Writer:
    """Builds the body of one message. Its methods can be chained."""

    def __init__(self, kind):
        self.value = kind
        self.width = 8

    def bits(self, width, value):
        """Appends a number, in two's complement if it is negative."""
        self.value = self.value << width | value & ((1 << width) - 1)
        self.width += width
        return self

    def text(self, text):
        data = text.encode()
        if len(data) > 255:
            raise ValueError("a name or password is longer than 255 bytes")
        return self.bits(8, len(data)).bits(8 * len(data), int.from_bytes(data, "big"))

    def body(self):
        padding = -self.width % 8
        return (self.value << padding).to_bytes((self.width + padding) // 8, "big")


def now():
    """Our own clock, in milliseconds."""
    return time.monotonic() * 1000


class Connection:
    """Carries bodies over TLS, in order."""

    def __init__(self, host, port):
        # Certificates are self-signed. A client for people should remember the fingerprint.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.minimum_version = ssl.TLSVersion.TLSv1_3
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
        tcp = socket.create_connection((host, port), timeout=10)
        tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = context.wrap_socket(tcp)
        self.unread = b""
        self.last_sent = now()

    def send(self, body):
        self.socket.settimeout(10)
        self.socket.sendall(struct.pack(">H", len(body)) + body)
        self.last_sent = now()

    def receive(self, until):
        """Returns the next body, or None if none has come by that time."""
        while True:
            end = 2 + int.from_bytes(self.unread[:2], "big")
            if len(self.unread) >= end:
                body, self.unread = self.unread[2:end], self.unread[end:]
                return body
            self.socket.settimeout(max(until - now(), 0) / 1000)
            try:
                data = self.socket.recv(65536)
            except (socket.timeout, ssl.SSLWantReadError):
                return None
            if not data:
                raise EOFError("the server closed the connection")
            self.unread += data


def siphash(key, data):
    """SipHash-2-4, which Python's library does not offer."""
    mask = 2**64 - 1
    start = struct.unpack(">4Q", b"somepseudorandomlygeneratedbytes")
    v = [word ^ k for word, k in zip(start, struct.unpack("<2Q", key) * 2)]

    def rotate(x, n):
        return (x << n | x >> 64 - n) & mask

    def mix(rounds):
        for a, b, n in [(0, 1, 13), (2, 3, 16), (0, 3, 21), (2, 1, 17)] * rounds:
            v[a] = v[a] + v[b] & mask
            v[b] = rotate(v[b], n) ^ v[a]
            if b == 1:
                v[a] = rotate(v[a], 32)

    padded = data + bytes(7 - len(data) % 8) + bytes([len(data) % 256])
    for (word,) in struct.iter_unpack("<Q", padded):
        v[3] ^= word
        mix(2)
        v[0] ^= word
    v[2] ^= 0xFF
    mix(4)
    return struct.pack("<Q", v[0] ^ v[1] ^ v[2] ^ v[3])


class Datagrams:
    """Sends bodies over UDP, to where the connection goes. It reads and acknowledges nothing."""

    def __init__(self, connection, session, key):
        self.socket = socket.socket(connection.socket.family, socket.SOCK_DGRAM)
        self.address = connection.socket.getpeername()
        self.session = session
        self.key = key
        self.sequence = 0

    def send(self, body):
        self.sequence += 1
        header = struct.pack(">IIHIH", self.session, self.sequence, 0, 0, 0)
        signed = header + struct.pack(">H", len(body)) + body
        self.socket.sendto(signed + siphash(self.key, signed), self.address)
