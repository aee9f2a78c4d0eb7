package backend

import (
	"testing"

	"github.com/frontage-io/frontage/internal/dns"
)

func TestObservedUndotted(t *testing.T) {
	for name, tc := range map[string]struct {
		reason     string
		t          dns.Type
		args, want string
	}{
		"Host":       {"A full name gets its dot.", dns.CNAME, "LB.example.net", "lb.example.net."},
		"Label":      {"So does a single label.", dns.ALIAS, "LocalHost", "localhost."},
		"Dotted":     {"No name gets two.", dns.NS, "localhost.", "localhost."},
		"Numbers":    {"The target follows the numbers.", dns.SRV, "1 1 1 1", "1 1 1 1."},
		"Parameters": {"Parameters follow the target.", dns.HTTPS, "1 localhost alpn=h2", `1 localhost. alpn="h2"`},
		"Root":       {"The root is its own dot.", dns.MX, "0 .", "0 ."},
		"NoName":     {"What is no name stays as it is.", dns.CNAME, "@", "@"},
		"NoTarget":   {"So does a value that is cut short.", dns.MX, "10", "10"},
		"Text":       {"A word in a text is no target.", dns.TXT, "localhost", `"localhost"`},
	} {
		if got := ObservedUndotted(tc.t, tc.args); got != tc.want {
			t.Errorf("%s: %s\nObservedUndotted(%s, %q) = %q; want %q", name, tc.reason, tc.t, tc.args, got, tc.want)
		}
	}
}
