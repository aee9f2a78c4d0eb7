package e2e

import (
	"testing"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
)

func TestChallengesOnEveryBackend(t *testing.T) {
	t.Parallel()
	for _, config := range configs {
		t.Run(config, func(t *testing.T) {
			t.Parallel()
			tm := newTeam(t)
			h := tm.hand(config)
			at := h.name("_acme-challenge.www")
			present := func(name, subject string) *object {
				r := tm.object("Record", name, `%s, forProvider: {name: %s, type: TXT, ownership: Values, values: ['"-%s_"']}`, uses(config), at, name)
				r.SetLabels(map[string]string{dnsv1.LabelChallenge: name})
				r.SetAnnotations(map[string]string{dnsv1.AnnotationChallengeFor: subject})
				tm.create(r)
				return r
			}
			name, wildcard := present("name", h.name("www")), present("wildcard", h.name("*.www"))
			tm.ready(name, wildcard)
			tm.equal("sets", []string{at + ` TXT ["-name_" "-wildcard_"]`}, h.show())
			tm.equal("TTL", max(60, h.zone.Capabilities.MinTTL), h.list()[0].TTL)
			tm.delete(name, wildcard)
			becomes(tm, "what is left", nil, h.show)
		})
	}
}
