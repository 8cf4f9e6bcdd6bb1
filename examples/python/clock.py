"""Says when to commit each tick. See "A simple clock" in docs/protocol.md."""

MARGIN = 20  # ms by which a move should beat its due time


class Clock:
    def __init__(self, snapshot, arrived, rtt):
        self.offset = arrived - snapshot.now - rtt - MARGIN
        self.next = snapshot.next  # the first tick that is not committed
        self.sent = {}  # for each tick: when it went, less its due time
        self.set_timing(snapshot)

    def set_timing(self, snapshot):
        self.paces = [(snapshot.next, snapshot.due, snapshot.period)]
        if snapshot.change:
            self.change_pace(*snapshot.change)

    def change_pace(self, first, period):
        self.paces.append((first, self.due(first - 1) + period, period))

    def due(self, tick):
        begun = (pace for pace in reversed(self.paces) if pace[0] <= tick)
        first, due, period = next(begun, self.paces[0])
        return due + (tick - first) * period

    def next_commit(self):
        return self.due(self.next) + self.offset

    def commit(self, now):
        """Returns the latest tick whose time has come, or None if there is no new one."""
        if now < self.next_commit():
            return None
        while now >= self.next_commit():
            self.next += 1
        tick = self.next - 1
        self.sent[tick] = now - self.due(tick)
        return tick

    def feedback(self, tick, early):
        if tick in self.sent:
            target = self.sent[tick] + early - MARGIN
            self.offset += (target - self.offset) / 8
            self.sent = {later: sent for later, sent in self.sent.items() if later > tick}
