package record

import (
	"strings"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/policy"
)

// challengeTTL is how long cert-manager waits for resolvers to forget an earlier answer.
const challengeTTL = 60

// checkAccess asks the config's access rules for a Record's name or, for an ACME challenge, for the certificate's.
func (t Target) checkAccess(r *dnsv1.Record) error {
	if !r.IsChallenge() {
		return t.conn.Check(t.request(r))
	}
	subject, err := dns.ParseName(r.Annotations[dnsv1.AnnotationChallengeFor])
	if err != nil {
		return fault.InvalidSpec.Errorf("the annotation %s: %w", dnsv1.AnnotationChallengeFor, err)
	}
	return policy.Challenge{Namespace: r.Namespace, Subject: subject, At: t.name}.Check(t.conn.Check)
}

// joinsUnasked reports whether a Record needs no adoption to stand beside values that were made by hand, as other ACME clients leave them.
func (t Target) joinsUnasked(r *dnsv1.Record) bool {
	return r.IsChallenge() && strings.HasPrefix(t.name, policy.ChallengePrefix)
}

// brakeFor returns the brake that judges a Record's withdrawal. A challenge is made to be withdrawn.
func (t Target) brakeFor(r *dnsv1.Record) brake.Settings {
	if r.IsChallenge() {
		return brake.Settings{}
	}
	return t.conn.Brake()
}

// settingsOf returns what a Record says about its set. A challenge's TTL is as short as the zone allows, down to challengeTTL.
func settingsOf(r *dnsv1.Record, z backend.Zone) dnsv1.RecordSet {
	p := r.ForProvider.RecordSet
	if p.TTL == nil && r.IsChallenge() {
		p.TTL = new(max(challengeTTL, z.Capabilities.MinTTL))
	}
	return p
}
