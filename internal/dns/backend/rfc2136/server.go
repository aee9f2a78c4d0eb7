package rfc2136

import (
	"context"
	"crypto/hmac"
	"errors"
	"net"
	"sync"
	"time"

	wire "github.com/miekg/dns"

	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/fault"
)

// fudge is how many seconds the clocks may differ.
const fudge = 300

// errDisowned is an unsigned REFUSED or NOTAUTH. Knot and PowerDNS answer so for
// a zone that they lack, and PowerDNS also for a key that it does not accept.
var errDisowned = errors.New("refused the request without signing its reply")

// A server is a DNS server and the key for it. Each call has its own connection.
type server struct {
	address                    string
	keyName, algorithm, secret string
	// patience is how long a signed zone may take to show an update.
	patience time.Duration

	mu sync.Mutex
	// histories has what the transfers of each zone have shown.
	histories map[string]*history
}

// A call is a signed request whose replies can be read.
type call struct {
	*server
	conn    *wire.Conn
	request *wire.Msg
	// mac is that of the last message, which the next signature covers.
	mac     string
	replies int
	end     func()
}

// send starts a call, which lasts until its end or the time-out.
func (s *server) send(ctx context.Context, operation string, m *wire.Msg) (*call, error) {
	packed, mac, err := wire.TsigGenerate(m.SetTsig(s.keyName, s.algorithm, fudge, time.Now().Unix()), s.secret, "", false)
	switch {
	case err != nil:
		return nil, fault.Rejected.Errorf("cannot encode the request to %s: %w", s.address, err)
	case len(packed) > wire.MaxMsgSize:
		return nil, fault.Rejected.Errorf("the old and new values together do not fit in one update of 64 KiB: make the change in smaller steps")
	}
	transport.Count(vendor, operation)
	ctx, cancel := context.WithTimeout(ctx, transport.Timeout)
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", s.address)
	if err != nil {
		cancel()
		return nil, transport.Unreachable(s.address, err)
	}
	context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now()) })
	c := &call{server: s, conn: &wire.Conn{Conn: conn}, request: m, mac: mac, end: func() { cancel(); _ = conn.Close() }}
	if _, err := c.conn.Write(packed); err != nil {
		c.end()
		return nil, transport.Unreachable(s.address, err)
	}
	return c, nil
}

// exchange makes a call that has one reply.
func (s *server) exchange(ctx context.Context, operation string, m *wire.Msg) (*wire.Msg, error) {
	c, err := s.send(ctx, operation, m)
	if err != nil {
		return nil, err
	}
	defer c.end()
	return c.next()
}

// next returns a reply, if the server has accepted the key and signed with it.
// With errDisowned it returns the reply too, which anybody may have written.
func (c *call) next() (*wire.Msg, error) {
	packed, err := c.conn.ReadMsgHeader(nil)
	if err != nil {
		return nil, transport.Unreachable(c.address, err)
	}
	reply := new(wire.Msg)
	if err := reply.Unpack(packed); err != nil {
		return nil, fault.Unavailable.Errorf("cannot read the reply from %s: %w", c.address, err)
	}
	tsig := reply.IsTsig()
	switch {
	case reply.Rcode == wire.RcodeFormatError && reply.Id == c.request.Id:
		// A server cannot sign its reply to a message that it could not parse.
		return reply, nil
	case tsig == nil && (reply.Rcode == wire.RcodeRefused || reply.Rcode == wire.RcodeNotAuth):
		return reply, fault.Unauthorized.Errorf("%s %w (%s): check that it has the zone and lets the key %s transfer and update it, "+
			"and check keyName, algorithm and the Secret in spec.rfc2136.tsig", c.address, errDisowned, wire.RcodeToString[reply.Rcode], c.keyName)
	case tsig == nil:
		class := fault.Unauthorized
		if c.request.Opcode == wire.OpcodeUpdate && reply.Rcode == wire.RcodeSuccess {
			class = fault.Unavailable // It may have been applied.
		}
		return nil, class.Errorf("%s did not sign its reply (%s): check that it is the primary, and has the key %s",
			c.address, wire.RcodeToString[reply.Rcode], c.keyName)
	case tsig.Error == wire.RcodeBadTime:
		return nil, fault.Unauthorized.Errorf("%s refused the signature's time (BADTIME): set its clock and the cluster's within %d seconds", c.address, fudge)
	case tsig.Error != 0:
		return nil, fault.Unauthorized.Errorf("%s refused the key %s (%s): check keyName, algorithm and the Secret in spec.rfc2136.tsig, "+
			"and that the zone allows the key", c.address, c.keyName, wire.RcodeToString[int(tsig.Error)])
	}
	if err := c.verify(reply, packed); err != nil {
		return nil, fault.Unavailable.Errorf("cannot verify the reply from %s: %w", c.address, err)
	}
	c.mac = tsig.MAC
	c.replies++
	return reply, nil
}

func (c *call) verify(reply *wire.Msg, packed []byte) error {
	timersOnly := c.replies > 0 // RFC 8945, 5.3.1.
	if reply.Rcode != wire.RcodeNotAuth {
		return wire.TsigVerify(packed, c.secret, c.mac, timersOnly)
	}
	// The library verifies no NOTAUTH reply, yet one can mean that a zone is
	// gone. It holds only the question, so signing it again gives the same MAC.
	_, mac, err := wire.TsigGenerate(reply.Copy(), c.secret, c.mac, timersOnly)
	if err == nil && !hmac.Equal([]byte(mac), []byte(reply.IsTsig().MAC)) {
		return wire.ErrSig
	}
	return err
}
