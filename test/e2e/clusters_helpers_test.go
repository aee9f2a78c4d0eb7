package e2e

import (
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/test/harness"
)

// ownerIDs are those of two installations, and peerPoll is their providers' interval.
var ownerIDs = [2]string{"prod-eu", "prod-us"}

const peerPoll = 2 * time.Second

// An installation has an API server and a provider of its own.
type installation struct {
	harness.Peer
	team    team
	ownerID string
}

// startInstallations starts two, each with the team's namespace and some more.
func (tm team) startInstallations(namespaces ...string) (both [2]installation) {
	tm.Helper()
	var g errgroup.Group
	for i, id := range ownerIDs {
		g.Go(func() error {
			p, err := box.StartPeer(tm.Context(), tm.ns+"-"+id, peerPoll)
			if err == nil {
				tm.Cleanup(p.Stop)
			}
			both[i] = installation{p, tm, id}
			return err
		})
	}
	tm.must(g.Wait())
	for _, in := range both {
		for _, ns := range append(namespaces, tm.ns) {
			in.create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: ns}})
		}
	}
	return both
}

// create tries again, since a kind may not be served yet.
func (in installation) create(o client.Object) {
	in.team.Helper()
	in.team.eventually(func() error { return in.Kube.Create(in.team.Context(), o) })
}

// configure creates a ClusterProviderConfig for a server, with more spec fields.
func (in installation) configure(name string, s *server, more string) {
	in.team.Helper()
	in.create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: s.ns, Name: s.kind}, StringData: map[string]string{"key": s.secretFor(in.ownerID)}})
	in.create(s.object("ClusterProviderConfig", name, "ownerID: %s, zones: [{name: %s}], %s, %s, %s", in.ownerID, s.zone, s.settings, openToAll, more))
}

// published returns why a Record is not Ready as its spec is, and refreshes it.
func (in installation) published(r *dnsv1.Record) error {
	var now dnsv1.Record
	if err := in.Kube.Get(in.team.Context(), client.ObjectKeyFromObject(r), &now); err != nil {
		return err
	}
	*r = now
	if !settled(r) {
		return fmt.Errorf("%s/%s of %s is not settled: %+v", r.Namespace, r.Name, in.ownerID, r.RecordStatus)
	}
	return nil
}

// lacks returns an error unless a Record is gone.
func (in installation) lacks(r *dnsv1.Record) error {
	err := in.Kube.Get(in.team.Context(), client.ObjectKeyFromObject(r), r)
	if err == nil {
		return fmt.Errorf("%s/%s of %s is still there: %+v", r.Namespace, r.Name, in.ownerID, r.RecordStatus)
	}
	return client.IgnoreNotFound(err)
}
