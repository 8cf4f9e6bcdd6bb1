package fleet

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/server/store"
	"github.com/snakewire/snakewire/internal/sys/wait"
)

const (
	// itemsAtOnce of the largest results are well inside NATS's limit of 1 MiB a message.
	itemsAtOnce = 64
	// batchesAtOnce go to disk in one write, and readEvery gathers a busy fleet's into few.
	batchesAtOnce = 512
	readEvery     = 100 * time.Millisecond
	// diskRetry is how long news that the disk refused waits to be read again.
	diskRetry = time.Minute
)

// sendNews empties the outbox whenever something is put in it.
func (m *Member) sendNews(ctx context.Context) error {
	err := m.flushOutbox(ctx)
	for err == nil && m.outboxChanged.Wait(ctx) {
		err = m.flushOutbox(ctx)
	}
	return err
}

// flushOutbox removes an item only once NATS has stored it. One may therefore go twice,
// and every store counts a result once by its id.
func (m *Member) flushOutbox(ctx context.Context) error {
	for disk := m.server.Store(); disk != nil; {
		items, err := disk.Outbox(itemsAtOnce)
		if err == nil && len(items) > 0 {
			b := firstBatch(items)
			if _, err := m.js.Publish(ctx, m.newsSubject(), encode(b)); err != nil {
				return err
			}
			err = disk.Sent(items[len(b.News)-1].Number)
		}
		if err != nil {
			m.log.Warn("the outbox cannot be emptied; check that the disk has space", "error", err)
		}
		if err != nil || len(items) == 0 {
			break
		}
	}
	return nil
}

// firstBatch returns the first items that need the same version.
func firstBatch(items []store.OutboxItem) (b newsBatch) {
	for _, item := range items {
		needs := version
		if item.Season != nil || item.Removal != nil {
			needs = seasonsVersion
		}
		if b.Version != 0 && b.Version != needs {
			break
		}
		b.Version, b.News = needs, append(b.News, item.News)
	}
	return b
}

// readNews applies the stream from the store's bookmark on.
func (m *Member) readNews(ctx context.Context, data *jetStreamData) error {
	r := reader{Member: m, mark: m.bookmark(data.news.CachedInfo())}
	consumer, err := data.news.OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{
		DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: r.mark.Sequence + 1,
	})
	if err != nil {
		return err
	}
	arrivals := make(chan jetstream.Msg, batchesAtOnce)
	consuming, err := consumer.Consume(func(msg jetstream.Msg) {
		select {
		case arrivals <- msg:
		case <-ctx.Done():
		}
	})
	if err != nil {
		return err
	}
	defer consuming.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-consuming.Closed():
			return errWatchStalled
		case <-r.retry:
			return fmt.Errorf("the fleet's news must be read again: %w", r.refused)
		case msg := <-arrivals:
			batch := []jetstream.Msg{msg}
			for range len(arrivals) {
				batch = append(batch, <-arrivals)
			}
			r.apply(batch)
			if len(batch) < batchesAtOnce/2 {
				wait.Sleep(ctx, readEvery)
			}
		}
	}
}

// bookmark returns where to read on. A stream that is new to the store is read from its
// start, and is told of the bans that were made before it.
func (m *Member) bookmark(stream *jetstream.StreamInfo) (mark store.Bookmark) {
	disk := m.server.Store()
	if disk == nil {
		return mark
	}
	mark, _ = disk.Bookmark() // without one, all is read again and nothing counts twice
	if !mark.Stream.Equal(stream.Created) || mark.Sequence > stream.State.LastSeq {
		mark = store.Bookmark{Stream: stream.Created}
		bans, err := disk.Bans()
		for i := 0; i < len(bans) && err == nil; i++ {
			err = disk.SaveBan(bans[i])
		}
		if err == nil {
			err = disk.SetBookmark(mark)
		}
		if err != nil {
			m.log.Warn("this server's bans cannot be shared yet", "error", err)
		}
	}
	if stream.State.FirstSeq > mark.Sequence+1 {
		m.log.Warn("NATS no longer has the fleet's oldest results; to have them, start from a backup of another server's store")
	}
	return mark
}

// A reader moves the bookmark only past what is safely in the store. After something that
// is not, it keeps reading, so that bans are still enforced.
type reader struct {
	*Member
	mark    store.Bookmark
	stuck   bool
	refused error
	retry   <-chan time.Time
}

func (r *reader) apply(batch []jetstream.Msg) {
	var news []ledger.News
	for _, msg := range batch {
		var b newsBatch
		err := json.Unmarshal(msg.Data(), &b)
		switch {
		case b.Version > seasonsVersion && !r.stuck:
			r.stuck = true
			r.log.Warn("some of the fleet's news is from a later release, and will be read once this server is upgraded")
		case b.Version > seasonsVersion:
		case err != nil:
			r.log.Warn("a malformed message in the fleet's news is skipped", "error", err)
		default:
			news = append(news, b.News...)
		}
		if meta, err := msg.Metadata(); err == nil && !r.stuck {
			r.mark.Sequence = meta.Sequence.Stream
		}
	}
	err := r.server.Apply(news...)
	if disk := r.server.Store(); err == nil && r.refused == nil && disk != nil {
		err = disk.SetBookmark(r.mark)
	}
	if err != nil && r.refused == nil {
		r.refused, r.retry = err, time.After(diskRetry)
		r.log.Warn("the fleet's results are not being kept; check that the disk has space", "error", err)
	}
}
