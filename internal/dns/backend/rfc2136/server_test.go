package rfc2136

import (
	"cmp"
	"context"
	"errors"
	"net"
	"os"
	"testing"
	"time"

	wire "github.com/miekg/dns"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/fault"
)

const (
	secret      = "c2VjcmV0"
	otherSecret = "b3RoZXI="
)

// A message is one reply of a scripted server.
type message struct {
	rcode   int
	records []string
	// secret signs it, if not the key's own.
	secret   string
	unsigned bool
	// cut takes so many bytes off its end.
	cut int
}

// scripted returns a server that answers each request with the messages, and
// then hangs up. It sends what BIND cannot be made to.
func scripted(t *testing.T, messages ...message) *server {
	t.Helper()
	s, listener := listen(t)
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			s.play(t, &wire.Conn{Conn: conn}, messages)
			_ = conn.Close()
		}
	}()
	return s
}

func listen(t *testing.T) (*server, net.Listener) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return &server{address: listener.Addr().String(), keyName: "k.", algorithm: wire.HmacSHA256, secret: secret, histories: map[string]*history{}}, listener
}

func (s *server) play(t *testing.T, conn *wire.Conn, messages []message) {
	conn.TsigSecret = map[string]string{s.keyName: s.secret}
	request, err := conn.ReadMsg()
	if err != nil {
		t.Errorf("the request: %v", err)
		return
	}
	mac := request.IsTsig().MAC
	for i, m := range messages {
		reply := new(wire.Msg).SetRcode(request, m.rcode)
		for _, line := range m.records {
			rr, _ := wire.NewRR(line) // Packing fails without it.
			reply.Answer = append(reply.Answer, rr)
		}
		packed, err := reply.Pack()
		if err == nil && !m.unsigned {
			packed, mac, err = wire.TsigGenerate(reply.SetTsig(s.keyName, s.algorithm, fudge, time.Now().Unix()), cmp.Or(m.secret, s.secret), mac, i > 0)
		}
		if err != nil {
			t.Errorf("message %d: %v", i, err)
			return
		}
		_, _ = conn.Write(packed[:len(packed)-m.cut]) // The client may have seen enough.
	}
}

func TestReplies(t *testing.T) {
	const (
		soa      = "example.org. 60 SOA ns.example.org. host.example.org. 4294967295 1 1 1 1"
		laterSOA = "example.org. 60 SOA ns.example.org. host.example.org. 0 1 1 1 1"
		www      = "www.example.org. 60 A 192.0.2.1"
	)
	zone := backend.Zone{Name: zoneName}
	list := func(ctx context.Context, s *server) (int, error) {
		sets, err := s.List(ctx, zone)
		return len(sets), err
	}
	zones := func(ctx context.Context, s *server) (int, error) {
		found, err := s.Zones(ctx, []string{zoneName})
		return len(found), err
	}
	apply := func(ctx context.Context, s *server) (int, error) {
		set := dns.RRSet{Name: "www." + zoneName, Type: dns.A, TTL: 60, Values: []dns.Value{{Text: "192.0.2.1"}}}
		sets, err := s.Apply(ctx, zone, []dns.Change{{Name: set.Name, New: &set}})
		return len(sets), err
	}
	first, end := message{records: []string{soa}}, []string{www, soa}
	cases := map[string]struct {
		call     func(context.Context, *server) (int, error)
		messages []message
		want     int
		class    fault.Class
	}{
		"Transfer":              {list, []message{first, {}, {records: end}}, 2, ""},
		"TransferCutShort":      {list, []message{first, {records: []string{www}}}, 0, fault.Unavailable},
		"TransferWithoutSOA":    {list, []message{{records: []string{www, www}}}, 0, fault.Unavailable},
		"TransferOfTwoVersions": {list, []message{first, {records: []string{www, laterSOA}}}, 0, fault.Unavailable},
		"TransferFailsMidway":   {list, []message{first, {rcode: wire.RcodeServerFailure}, {records: end}}, 0, fault.Unavailable},
		"TransferRefused":       {list, []message{{rcode: wire.RcodeRefused}}, 0, fault.Unauthorized},
		"TransferEndUnsigned":   {list, []message{first, {records: end, unsigned: true}}, 0, fault.Unauthorized},
		"TransferEndByOtherKey": {list, []message{first, {records: end, secret: otherSecret}}, 0, fault.Unavailable},
		"NoSuchZone":            {zones, []message{{rcode: wire.RcodeNotAuth}}, 0, ""},
		"NoSuchZoneByOtherKey":  {zones, []message{{rcode: wire.RcodeNotAuth, secret: otherSecret}}, 0, fault.Unavailable},
		"NoSuchZoneUnsigned":    {zones, []message{{rcode: wire.RcodeRefused, unsigned: true}}, 0, ""},
		"WrongKeyUnsigned":      {zones, []message{{rcode: wire.RcodeNotAuth, unsigned: true}}, 0, fault.Unauthorized},
		"Update":                {apply, []message{{records: []string{soa, www, soa}}}, 1, ""},
		"UpdateSkipped":         {apply, []message{{records: []string{soa, soa}}}, 0, fault.Unavailable},
		"UpdateNotReadBack":     {apply, []message{first, {rcode: wire.RcodeRefused}}, 0, fault.Unavailable},
		"UpdateDoneUnsigned":    {apply, []message{{unsigned: true}}, 0, fault.Unavailable},
		"UpdateRefusedUnsigned": {apply, []message{{rcode: wire.RcodeRefused, unsigned: true}}, 0, fault.Unauthorized},
		"UpdateReplyDamaged":    {apply, []message{{cut: 9}}, 0, fault.Unavailable},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if got, err := tc.call(t.Context(), scripted(t, tc.messages...)); got != tc.want || fault.ClassOf(err) != tc.class {
				t.Errorf("got %d and %v; want %d and class %q", got, err, tc.want, tc.class)
			}
		})
	}
}

// BIND sends no reply to an update past its update-quota.
func TestSilenceIsATimeOut(t *testing.T) {
	s, _ := listen(t)
	ctx, cancel := context.WithCancel(t.Context())
	c, err := s.send(ctx, "UPDATE", new(wire.Msg).SetUpdate(zoneName+"."))
	cancel()
	if err != nil {
		t.Fatal(err)
	}
	defer c.end()
	if _, err := c.next(); !errors.Is(err, fault.Unavailable) || !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("next = %v; want a time-out", err)
	}
}
