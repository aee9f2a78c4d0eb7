package e2e

import (
	"fmt"
	"strings"
	"testing"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
)

func TestWhyAndUndoOfAGroup(t *testing.T) {
	t.Parallel()
	tm := newTeam(t)
	h := tm.hand(configs[0])
	www, config := h.name("www"), tm.ownNames(configs[0], h.zone.Name)
	file := func(address string) string {
		return fmt.Sprintf("%s. 3600 A %s\n%s. 3600 A 192.0.2.5\n", www, address, h.name("api"))
	}
	holds := func(address string) {
		tm.eventually(func() error {
			if sets := strings.Join(h.show(), "\n"); !strings.Contains(sets, address) || !strings.Contains(sets, "192.0.2.5") {
				return fmt.Errorf("the vendor lacks %s or 192.0.2.5:\n%s", address, sets)
			}
			return nil
		})
	}
	group := tm.apply("RecordGroup", "all", "%s, forProvider: {zone: %s, zoneFile: %q}", uses(config), h.zone.Name, file("192.0.2.1"))
	tm.ready(group)
	tm.invoke("frontage why "+www).exits(0, "192.0.2.1", "RecordGroup "+tm.ns+"/all", "Available: line 1 of spec.forProvider.zoneFile")

	tm.edit(group, "zoneFile: %q", file("192.0.2.2"))
	holds("192.0.2.2")
	changes := decoded[dnsv1.LookupHistory](tm, tm.invoke("frontage history -o json "+www).exits(0)).Changes
	manifests := tm.invoke("frontage undo "+changes[len(changes)-1].Entry).exits(0, "kind: RecordGroup")
	if _, stderr, code := tm.pipe(string(manifests), "kubectl", "apply", "-f", "-"); code != 0 {
		t.Fatalf("cannot apply what undo has printed: %s\n%s", stderr, manifests)
	}
	holds("192.0.2.1")
	tm.ready(group)
	tm.delete(group)
}
