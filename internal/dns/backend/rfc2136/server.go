package rfc2136

import (
	"context"
	"net"
	"time"

	wire "github.com/miekg/dns"

	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/transport"
)

// fudge is how many seconds the clocks may differ.
const fudge = 300

// A server is a DNS server and the key for it. Each call has its own connection.
type server struct {
	address                    string
	keyName, algorithm, secret string
}

// dial returns a connection that closes at the time-out, or when done is called.
func (s *server) dial(ctx context.Context, operation string) (conn *wire.Conn, done func(), err error) {
	transport.Count(vendor, operation)
	ctx, cancel := context.WithTimeout(ctx, transport.Timeout)
	c, err := new(net.Dialer).DialContext(ctx, "tcp", s.address)
	if err != nil {
		cancel()
		return nil, nil, transport.Unreachable(s.address, err)
	}
	context.AfterFunc(ctx, func() { _ = c.Close() })
	return &wire.Conn{Conn: c, TsigSecret: map[string]string{s.keyName: s.secret}}, cancel, nil
}

func (s *server) sign(m *wire.Msg) *wire.Msg {
	return m.SetTsig(s.keyName, s.algorithm, fudge, time.Now().Unix())
}

// exchange sends a signed message, and returns the reply if the key was accepted.
func (s *server) exchange(ctx context.Context, operation string, m *wire.Msg) (*wire.Msg, error) {
	conn, done, err := s.dial(ctx, operation)
	if err != nil {
		return nil, err
	}
	defer done()
	if err := conn.WriteMsg(s.sign(m)); err != nil {
		return nil, transport.Unreachable(s.address, err)
	}
	reply, err := conn.ReadMsg()
	if reply == nil {
		return nil, transport.Unreachable(s.address, err)
	}
	switch tsig := reply.IsTsig(); {
	case reply.Rcode == wire.RcodeFormatError && reply.Id == m.Id:
		// A server cannot sign its reply to a message that it could not parse.
		return reply, nil
	case tsig == nil:
		return nil, fault.Unauthorized.Errorf("%s did not sign its reply: check that it is the primary, and has the key %s", s.address, s.keyName)
	case tsig.Error == wire.RcodeBadTime:
		return nil, fault.Unauthorized.Errorf("%s refused the signature's time (BADTIME): set its clock and the cluster's within %d seconds", s.address, fudge)
	case tsig.Error != 0:
		return nil, fault.Unauthorized.Errorf("%s refused the key %s (%s): check keyName, algorithm and the Secret in spec.rfc2136.tsig", s.address, s.keyName, wire.RcodeToString[int(tsig.Error)])
	case reply.Rcode == wire.RcodeNotAuth:
		// The library verifies no NOTAUTH reply, and returns an error for each.
		return reply, nil
	case err != nil:
		return nil, fault.Unavailable.Errorf("cannot verify the reply from %s: %w", s.address, err)
	}
	return reply, nil
}
