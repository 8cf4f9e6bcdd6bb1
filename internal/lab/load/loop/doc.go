// Package loop is an event loop that serves the sockets and timers of thousands of clients
// from one goroutine. A Loop is a [client.Runtime].
//
// Under Go's own poller each message costs a goroutine's wake-up, a second read that finds
// nothing, and often a thread's wake-up. That is nothing to one player, and much of the cost
// of a load. A Loop polls once a millisecond, and handles in one batch all that is ready.
package loop
