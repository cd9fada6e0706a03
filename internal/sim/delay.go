package sim

import (
	"bytes"
	"context"
	"net"
	"sync"
	"time"
)

// A slowConn delivers what is written to it a fixed time later. Writes overlap,
// as on a long wire: the delay does not limit the throughput.
type slowConn struct {
	net.Conn
	delay  time.Duration
	queue  chan packet
	closed chan struct{}
	once   sync.Once
}

type packet struct {
	data []byte
	due  time.Time
}

func slow(raw net.Conn, delay time.Duration) net.Conn {
	const inFlight = 1024 // writes; one more waits, as it would for a full socket
	c := &slowConn{Conn: raw, delay: delay, queue: make(chan packet, inFlight), closed: make(chan struct{})}
	go c.deliver()
	return c
}

func (c *slowConn) Write(data []byte) (int, error) {
	select {
	case c.queue <- packet{bytes.Clone(data), time.Now().Add(c.delay)}:
		return len(data), nil
	case <-c.closed:
		return 0, net.ErrClosed
	}
}

func (c *slowConn) deliver() {
	defer c.Close()
	for {
		select {
		case p := <-c.queue:
			time.Sleep(time.Until(p.due))
			if _, err := c.Conn.Write(p.data); err != nil {
				return
			}
		case <-c.closed:
			return
		}
	}
}

// Close drops what is still on the wire.
func (c *slowConn) Close() error {
	c.once.Do(func() { close(c.closed) })
	return c.Conn.Close()
}

type slowListener struct {
	net.Listener
	delay time.Duration
}

func (l slowListener) Accept() (net.Conn, error) {
	raw, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return slow(raw, l.delay), nil
}

func slowDialer(delay time.Duration) func(context.Context, string) (net.Conn, error) {
	return func(ctx context.Context, address string) (net.Conn, error) {
		raw, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		if err != nil {
			return nil, err
		}
		return slow(raw, delay), nil
	}
}
