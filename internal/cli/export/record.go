package export

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frontage-io/frontage/apis/common"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/source/record"
	"github.com/frontage-io/frontage/internal/dns/zonefile"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// The limits of a Record's schema.
const (
	maxValue   = 65535
	maxTags    = 20
	maxComment = 500
	maxCheckID = 64
)

// maxName keeps a Record's name readable in a table.
const maxName = 100

var (
	setIdentifier = regexp.MustCompile(`^[!-~]([ -~]{0,126}[!-~])?$`)
	notInName     = regexp.MustCompile(`[^a-z0-9-]+`)
)

// Record returns the Record that an export prints for a set of a zone, or why there can be none.
func Record(set dns.RRSet, zone, namespace string, config providerconfig.Ref) (*dnsv1.Record, error) {
	return (&export{namespace: namespace, zone: zone, config: config}).record(entry{RRSet: set})
}

// record returns the Record for a set, or why there can be none.
func (x *export) record(e entry) (*dnsv1.Record, error) {
	if err := x.fits(e); err != nil {
		return nil, err
	}
	cloudflare, route53 := record.VendorSettings(e.RRSet)
	set := dnsv1.RecordSet{Type: string(e.Type), Adopt: common.AdoptIfIdentical, Cloudflare: cloudflare}
	if route53 != nil {
		set.Route53 = &dnsv1.Route53Record{Route53Settings: *route53}
	}
	if e.Vendor.Alias.ZoneID == zonefile.OwnZone {
		set.Route53.Alias.HostedZoneID = ""
	}
	if !e.IsAlias() {
		values, err := dns.ParseValues("values", e.Type, e.Texts())
		if err != nil {
			return nil, err
		}
		if len(values) < len(e.Values) {
			return nil, errors.New("two values differ only in how their text is split: remove one")
		}
		for _, v := range values {
			set.Values = append(set.Values, readable(e.Type, v.Text))
		}
		if _, err := dns.ParseSet("values", e.Name, e.Type, set.Values); err != nil {
			return nil, err
		}
		if !e.NoTTL && (e.Type != dns.ALIAS || e.TTL > 0) {
			set.TTL = &e.TTL
		}
	}
	r := &dnsv1.Record{}
	r.SetGroupVersionKind(dnsv1.GroupVersion.WithKind(dnsv1.RecordKind))
	r.Namespace, r.Name = x.namespace, recordName(x.prefix, e.RRSet)
	r.ProviderConfigReference = new(x.config.Reference())
	// The zone keeps glue in the parent where the config lists the child too.
	r.ForProvider = dnsv1.RecordParameters{Name: dnsv1.Name(e.Name), Zone: dnsv1.Name(x.zone), RecordSet: set}
	return r, nil
}

// fits returns the one reason for which a set can be no Record at all, or else all that is to be mended.
func (x *export) fits(e entry) error {
	const cure = "keep managing it where it is"
	_, badName := dns.ParseName(e.Name)
	policy := e.Vendor.Routing.Policy
	var found fault.List
	switch {
	case e.Flaw != nil:
		return e.Flaw
	case x.zone != "" && !dns.Covers(x.zone, e.Name):
		return fmt.Errorf("it is outside the zone %s: export it with its own zone, or correct the name", x.zone)
	case !e.Type.Managed():
		return fmt.Errorf("a Record cannot have this type: %s", cure)
	case badName != nil:
		return badName
	case !e.Vendor.Routing.Managed():
		return fmt.Errorf("a Record cannot have %s routing: %s", policy, cure)
	case e.ID != "" && !setIdentifier.MatchString(e.ID):
		found.Add(errors.New("a Record's set identifier has up to 128 ASCII characters: rename the set"))
	case (e.ID == "") != (e.Vendor.Routing == dns.Routing{}), e.ID != "" && policy == "":
		found.Add(errors.New("a set identifier goes with a routing policy, and that and a health check need it: give both, or neither"))
	}
	found.Add(e.Vendor.Routing.Check())
	if len(e.Vendor.Routing.HealthCheckID) > maxCheckID {
		found.Add(fmt.Errorf("a health check's ID has up to %d characters: correct it", maxCheckID))
	}
	if len(e.Values) > dnsv1.MaxValues {
		found.Add(fmt.Errorf("it has %d values, and a Record takes %d: remove some, or %s", len(e.Values), dnsv1.MaxValues, cure))
	}
	if slices.ContainsFunc(e.Values, func(v dns.Value) bool { return len(v.Text) > maxValue }) {
		found.Add(fmt.Errorf("a value has more than the %d characters that a Record takes: shorten it, or %s", maxValue, cure))
	}
	if len(e.Vendor.Tags) > maxTags || utf8.RuneCountInString(e.Vendor.Comment) > maxComment {
		found.Add(fmt.Errorf("a Record takes %d tags, and a comment of %d characters: shorten them", maxTags, maxComment))
	}
	return found.Err()
}

// readable returns a TXT value as plain text, and a generic one in its type's own notation, where that means the same.
func readable(t dns.Type, value string) string {
	plain := dns.Spelled(t, t.Identity(value))
	if again, err := dns.ParseValue(t, plain); err != nil || again != value || !utf8.ValidString(plain) ||
		strings.ContainsFunc(plain, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return value
	}
	return plain
}

// recordName depends on nothing but the set's own key, as the name is part of
// the ownership marker. Where it cannot spell that key out, it ends in a digest.
func recordName(prefix string, s dns.RRSet) string {
	labels := strings.Split(strings.Replace(s.Name, "*", "wildcard", 1), ".")
	for i := range labels {
		labels[i] = word(labels[i])
	}
	host := strings.Join(slices.DeleteFunc(labels, func(l string) bool { return l == "" }), ".")
	suffix := "-" + word(string(s.Type))
	if host != s.Name || s.ID != "" || len(host) > maxName {
		digest := sha256.Sum256([]byte(s.String()))
		suffix = fmt.Sprintf("%s-%x", strings.TrimRight(fmt.Sprintf("%s-%.40s", suffix, word(s.ID)), "-"), digest[:5])
		host = strings.TrimRight(host[:min(len(host), maxName)], ".-")
	}
	return strings.TrimLeft(prefix+"-"+host+suffix, "-")
}

func word(text string) string {
	return strings.Trim(notInName.ReplaceAllString(strings.ToLower(text), "-"), "-")
}
