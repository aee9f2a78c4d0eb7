package access

import (
	"testing"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
)

func TestCheck(t *testing.T) {
	rules := []configv1.AccessRule{
		{Namespaces: []string{"team-*"}, Kinds: []string{"Record"}, Hostnames: []string{"*.{namespace}.Example.com.", "{namespace}-*.bücher.example"}},
		{Namespaces: []string{"mail"}, RecordTypes: []string{"mx", "NS"}},
	}
	record := func(namespace, name string, t dns.Type) Request { return Request{namespace, "Record", name, t} }
	cases := map[string]struct {
		rules   []configv1.AccessRule
		request Request
		allowed bool
	}{
		"NoRules":           {nil, record("x", "example.com", dns.NS), true},
		"EmptyRules":        {[]configv1.AccessRule{}, record("x", "example.com", dns.A), false},
		"OwnName":           {rules, record("team-a", "www.team-a.example.com", dns.A), true},
		"AnyDepth":          {rules, record("team-a", "a.b.team-a.example.com", dns.A), true},
		"OwnWildcard":       {rules, record("team-a", "*.team-a.example.com", dns.A), true},
		"WithinALabel":      {rules, record("team-a", "team-a-shop.xn--bcher-kva.example", dns.A), true},
		"NotAcrossLabels":   {rules, record("team-a", "team-a-x.y.xn--bcher-kva.example", dns.A), false},
		"NotTheParent":      {rules, record("team-a", "team-a.example.com", dns.A), false},
		"NotAWiderWildcard": {rules, record("team-a", "*.example.com", dns.A), false},
		"OtherTeam":         {rules, record("team-a", "www.team-b.example.com", dns.A), false},
		"SuffixOfALabel":    {rules, record("team-a", "www.xteam-a.example.com", dns.A), false},
		"OtherNamespace":    {rules, record("shop", "www.shop.example.com", dns.A), false},
		"NSByDefault":       {rules, record("team-a", "sub.team-a.example.com", dns.NS), false},
		"OtherKind":         {rules, Request{"team-a", "Zone", "z.team-a.example.com", ""}, false},
		"ListedType":        {rules, record("mail", "example.com", dns.MX), true},
		"UnlistedType":      {rules, record("mail", "example.com", dns.A), false},
		// A Zone would let it destroy records of every type.
		"TypesMeanRecords": {rules, Request{"mail", "Zone", "example.com", ""}, false},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if err := Check(tc.rules, tc.request); (err == nil) != tc.allowed || err != nil && fault.ClassOf(err) != fault.Forbidden {
				t.Errorf("Check = %v; want allowed: %t", err, tc.allowed)
			}
		})
	}
}

func TestValidate(t *testing.T) {
	for pattern, want := range map[string]fault.Class{"*": "", "*.{namespace}.example.com": "", "{ns}.example.com": fault.InvalidSpec, "[a-z].example.com": fault.InvalidSpec} {
		if err := Validate([]configv1.AccessRule{{Hostnames: []string{pattern}}}); fault.ClassOf(err) != want {
			t.Errorf("Validate(%q) = %v; want class %q", pattern, err, want)
		}
	}
}
