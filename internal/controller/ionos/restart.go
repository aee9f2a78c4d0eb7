package ionos

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// restartLag is how long a restart that has been planned may take to show at IONOS.
const restartLag = 5 * time.Second

// restartLeases give each reboot group to one Server for restartLag. After
// that IONOS shows the restart, so a provider that starts again needs none of them.
// They belong to no account, since the Servers of a group may have different credentials.
type restartLeases struct {
	mu      sync.Mutex
	byGroup map[types.NamespacedName]restartLease
}

type restartLease struct {
	server string
	until  time.Time
}

// acquire takes or renews a group's lease if it can, and returns the Server that has it.
func (l *restartLeases) acquire(group types.NamespacedName, server string, now time.Time) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.byGroup, func(_ types.NamespacedName, lease restartLease) bool { return now.After(lease.until) })
	if lease, ok := l.byGroup[group]; ok && lease.server != server {
		return lease.server
	}
	if l.byGroup == nil {
		l.byGroup = map[types.NamespacedName]restartLease{}
	}
	l.byGroup[group] = restartLease{server: server, until: now.Add(restartLag)}
	return server
}

// needsRestart reports whether IONOS would restart a server for a change, given the server's hot-plug flag for it.
func needsRestart(s *ionosapi.Server, hotPlug *bool) bool {
	return s.Running() && s.Bootable() && !ptr.Deref(hotPlug, false)
}

// A restartPolicy says whether a change may restart a server now.
type restartPolicy struct {
	*listings
	env    environment
	owner  ownership.Owner
	leases *restartLeases
}

// mayUnplug is mayRestart for taking a volume or a NIC away, which is always allowed while the Server is being deleted.
func (rp restartPolicy) mayUnplug(ctx context.Context, s *ionosapi.Server, allowReboot bool, change string) error {
	if gone, err := serverLeaving(ctx, rp.env, rp.owner, s); err != nil || gone {
		return err
	}
	return rp.mayRestart(ctx, s, allowReboot, change)
}

// mayRestart returns nil if a change may restart a server: its resource allows
// that, and every other Server of the reboot group is running.
func (rp restartPolicy) mayRestart(ctx context.Context, s *ionosapi.Server, allowed bool, change string) error {
	if !allowed {
		return fault.RebootRequired.Errorf("IONOS would restart the server to %s: set spec.forProvider.allowReboot, or stop the server first", change)
	}
	holder, err := rp.env.Holder(ctx, v1.ServerKind, rp.owner, owned(v1.ServerKind, &s.Thing))
	self, ok := holder.(*v1.Server)
	if err != nil || !ok || self.ForProvider.RebootGroup == "" || meta.WasDeleted(self) {
		return err
	}
	others, err := rp.rebootGroup(ctx, self)
	if err != nil {
		return err
	}
	for _, other := range others {
		dc, err := rp.read(ctx, other.AtProvider.DatacenterID, rp.maxAge)
		if err != nil {
			return fmt.Errorf("cannot read the datacenter of the Server %s: %w", other.Name, err)
		}
		var live *ionosapi.Server
		if dc != nil {
			live = byID(dc.Servers, other.AtProvider.ID)
		}
		if err := awaitRunning(other, live, change); err != nil {
			return err
		}
	}
	group := types.NamespacedName{Namespace: self.Namespace, Name: self.ForProvider.RebootGroup}
	if first := rp.leases.acquire(group, self.Name, time.Now()); first != self.Name {
		return awaitTurn(first, change)
	}
	return nil
}

// rebootGroup returns, by name, the other Servers of a Server's group that exist at IONOS and should run.
func (rp restartPolicy) rebootGroup(ctx context.Context, self *v1.Server) (others []*v1.Server, err error) {
	all, err := rp.env.Find(ctx, v1.ServerKind, namespaceIndex, self.Namespace)
	for _, mg := range all {
		if s := mg.(*v1.Server); takesTurnsWith(self, s) {
			others = append(others, s)
		}
	}
	slices.SortFunc(others, func(a, b *v1.Server) int { return strings.Compare(a.Name, b.Name) })
	return others, err
}

func takesTurnsWith(self, other *v1.Server) bool {
	return other.Name != self.Name && other.ForProvider.RebootGroup == self.ForProvider.RebootGroup &&
		other.ForProvider.PowerState != v1.Stopped && !meta.WasDeleted(other) && other.AtProvider.ID != "" && other.AtProvider.DatacenterID != ""
}

// awaitRunning returns nil if a Server runs and is not being changed. Its status
// stands in for live, which is nil if this credential cannot see the server.
func awaitRunning(other *v1.Server, live *ionosapi.Server, change string) error {
	request := other.AtProvider.Request
	state, busy := other.AtProvider.VMState, request != nil && request.Failure == ""
	if live != nil {
		state, busy = live.Properties.VMState, busy || live.Busy()
	}
	switch {
	case state != "RUNNING":
		return fault.Waiting.Errorf("waiting for its turn to restart and %s: the Server %s is in the state %s: "+
			"if that lasts, get it running, set its powerState to Stopped, or delete it", change, other.Name, cmp.Or(state, "NOSTATE"))
	case busy:
		return awaitTurn(other.Name, change)
	default:
		return nil
	}
}

func awaitTurn(first, change string) error {
	return fault.Waiting.Errorf("waiting for its turn to restart and %s: the Server %s is being changed, and must be running again first", change, first)
}

// serverLeaving reports whether the resource that holds a server is being deleted.
func serverLeaving(ctx context.Context, env environment, o ownership.Owner, s *ionosapi.Server) (bool, error) {
	holder, err := env.Holder(ctx, v1.ServerKind, o, owned(v1.ServerKind, &s.Thing))
	return holder != nil && meta.WasDeleted(holder), err
}
