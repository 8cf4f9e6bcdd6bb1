package store

import (
	"encoding/json"
	"time"

	bolt "go.etcd.io/bbolt"
)

var bookmarkKey = []byte("bookmark")

// A Bookmark is how far the store has read a fleet's news. It is kept in the same file,
// so that a backup reads on from the right place.
type Bookmark struct {
	// Stream is when the stream was made, which tells it from one that has replaced it.
	Stream   time.Time `json:"stream"`
	Sequence uint64    `json:"sequence"`
}

// Bookmark returns the zero value if none has been set.
func (s *Store) Bookmark() (b Bookmark, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		if data := tx.Bucket(metaBucket).Get(bookmarkKey); data != nil {
			return json.Unmarshal(data, &b)
		}
		return nil
	})
	return b, err
}

// SetBookmark saves the bookmark.
func (s *Store) SetBookmark(b Bookmark) error {
	return s.update(func(tx *bolt.Tx) error { return put(tx.Bucket(metaBucket), bookmarkKey, b) })
}
