package fleet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/snakewire/snakewire/internal/sys/userfile"
)

const (
	reconnectEvery = 500 * time.Millisecond
	// maxCredentials is far above a JWT and a seed.
	maxCredentials = 1 << 20
	// maxNews is how many messages of results and bans the stream keeps for a server that is new.
	maxNews = 1_000_000
)

func (m *Member) connect() error {
	options, err := m.options.security()
	if err != nil {
		return err
	}
	if err := refusal(m.options.URL, options); err != nil {
		return fmt.Errorf("cannot join the fleet: %w; check the NATS URL, the credentials and the certificates", err)
	}
	options = append(options,
		nats.RetryOnFailedConnect(true),
		nats.Name("snake-server "+m.self.Address), nats.MaxReconnects(-1), nats.ReconnectWait(reconnectEvery),
		nats.IgnoreAuthErrorAbort(), nats.PingInterval(natsTimeout),
		// Nothing is kept to be sent after an outage: a room that was offered then has continued since.
		nats.ReconnectBufSize(-1),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { m.disconnected.Send() }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			m.log.Warn("NATS reports a problem", "error", err)
		}),
	)
	if m.conn, err = nats.Connect(m.options.URL, options...); err != nil {
		return fmt.Errorf("cannot join the fleet: %w", err)
	}
	m.js, err = jetstream.New(m.conn)
	return err
}

// refusal returns why NATS will never take this server, if no URL takes it now. It tries each by
// itself, since the library keeps only the last error, which may be of one that is down.
func refusal(urls string, security []nats.Option) (refused error) {
	for url := range strings.SplitSeq(urls, ",") {
		conn, err := nats.Connect(url, security...)
		if err == nil {
			conn.Close()
			return nil
		}
		if !passing(err) {
			refused = err
		}
	}
	return refused
}

// passing tells an outage from a refusal. A proxy whose NATS is down closes or resets the connection.
func passing(err error) bool {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Op != "remote error" && op.Op != "local error" // as package tls calls an alert
	}
	words := strings.ToLower(err.Error()) // the library has no value for these answers to a connect
	return errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		strings.Contains(words, "connections exceeded") || strings.Contains(words, "authentication timeout")
}

// remedies has the errors of JetStream that stay until someone changes a setting.
var remedies = map[jetstream.ErrorCode]string{
	jetstream.JSErrCodeJetStreamNotEnabled:           "start nats-server with -js",
	jetstream.JSErrCodeJetStreamNotEnabledForAccount: "enable JetStream for the fleet's account",

	10027: "let the account have three more streams",
	10065: "choose another nats_prefix",
	10074: "set nats_replicas to 1, or run NATS as a cluster",
	10113: "turn off max_bytes_required for the account, or make the fleet's buckets and stream yourself",
	10120: "give the account a JetStream limit for this many nats_replicas",
}

// lasting returns an error with what to do about it, or nil if trying again may help.
func lasting(err error) error {
	if api, ok := errors.AsType[*jetstream.APIError](err); ok && remedies[api.ErrorCode] != "" {
		return fmt.Errorf("cannot join the fleet: NATS says %q; %s", api.Description, remedies[api.ErrorCode])
	}
	return nil
}

func (o Options) security() (options []nats.Option, err error) {
	if (o.Certificate == "") != (o.Key == "") {
		return nil, errors.New("a certificate for NATS and its key must be given together")
	}
	if o.CA != "" {
		options = append(options, nats.RootCAs(o.CA))
	}
	if o.Certificate != "" {
		options = append(options, nats.ClientCert(o.Certificate, o.Key))
	}
	if o.Credentials == "" {
		return options, nil
	}
	content, err := userfile.Read(o.Credentials, maxCredentials)
	if err != nil {
		return nil, fmt.Errorf("cannot read the NATS credentials: %w", err)
	}
	if bytes.Contains(content, []byte("NATS USER JWT")) {
		return append(options, nats.UserCredentials(o.Credentials)), nil
	}
	seed, err := nats.NkeyOptionFromSeed(o.Credentials)
	if err != nil {
		return nil, fmt.Errorf("%s has neither a NATS user's JWT nor an NKey seed: %w", o.Credentials, err)
	}
	return append(options, seed), nil
}

// jetStreamData holds the fleet's buckets and stream, for as long as one connection to NATS works.
type jetStreamData struct {
	servers, rooms jetstream.KeyValue
	news           jetstream.Stream
}

// open makes what is missing, and leaves what is there as its owner has set it.
func (m *Member) open(ctx context.Context) (*jetStreamData, error) {
	if !m.conn.IsConnected() {
		return nil, errors.Join(nats.ErrDisconnected, m.conn.LastError())
	}
	ctx, cancel := context.WithTimeout(ctx, natsTimeout)
	defer cancel()
	_, err := m.js.AccountInfo(ctx)
	if lasting(err) != nil { // the fleet's user may lack the right to ask
		return nil, err
	}
	data := new(jetStreamData)
	if data.servers, err = m.bucket(ctx, "servers", m.options.ttl); err != nil {
		return nil, err
	}
	if data.rooms, err = m.bucket(ctx, "rooms", claimTTL); err != nil {
		return nil, err
	}
	config := jetstream.StreamConfig{
		Name: m.options.Prefix + "_news", Subjects: []string{m.newsSubject()}, MaxMsgs: maxNews, Replicas: m.options.Replicas,
	}
	data.news, err = m.js.Stream(ctx, config.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		data.news, err = m.js.CreateStream(ctx, config)
	}
	return data, err
}

func (m *Member) bucket(ctx context.Context, name string, ttl time.Duration) (jetstream.KeyValue, error) {
	name = m.options.Prefix + "_" + name
	kv, err := m.js.KeyValue(ctx, name)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		return m.js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: name, TTL: ttl, Replicas: m.options.Replicas})
	}
	return kv, err
}

func (m *Member) newsSubject() string                { return m.options.Prefix + ".news" }
func (m *Member) transferSubject(id serverID) string { return m.options.Prefix + ".move." + string(id) }
