package ionos

import (
	"cmp"
	"errors"
	"net/netip"
	"slices"
	"strconv"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/frontage-io/frontage/apis/common"
	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/functions/internal/step"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
)

// Children composes managed resources that share a config and policies, and
// sums up how they are doing.
type Children struct {
	Step     *step.Step
	Owner    step.Requester
	Config   *xpv2.ProviderConfigReference
	Policies []xpv2.ManagementAction

	problems []*step.Problem
	// mistakes are those of the problems that the function has found in the spec.
	mistakes []*step.Problem
	unready  bool
	err      error
}

// Check remembers an error for Finish.
func (c *Children) Check(err error) { c.err = errors.Join(c.err, err) }

// Note adds a state to the sum.
func (c *Children) Note(state step.State) {
	c.unready = c.unready || !state.Ready
	if p := state.Problem(); p != nil {
		c.problems = append(c.problems, p)
	}
}

// Report adds a problem that is no child's. Unless ready, the composite is not Ready.
func (c *Children) Report(ready bool, p *step.Problem) {
	c.Note(step.State{Ready: ready, Reason: p.Reason, Message: p.Message})
	if p.Reason == string(fault.InvalidSpec) {
		c.mistakes = append(c.mistakes, p)
	}
}

// Await adds a wait that is shown in place of those for single children.
func (c *Children) Await(format string, args ...any) {
	c.unready, c.problems = true, slices.Insert(c.problems, 0, step.Problemf(xpv2.ReasonCreating, format, args...))
}

// Put composes a child, and adds its state to the sum.
func (c *Children) Put(key string, child any, state step.State) {
	c.Note(state)
	c.Check(c.Step.Compose(key, child, state.Ready))
}

// Ready reports whether all that was added is ready.
func (c *Children) Ready() bool { return !c.unready }

// Finish sets the status and the conditions.
func (c *Children) Finish(status any) error {
	// Children wait for each other, so the cause is with the one that does not.
	causes := slices.DeleteFunc(slices.Clone(c.problems), func(p *step.Problem) bool { return Waits(p.Reason) })
	worst := step.Worst(append(causes, c.problems...)...)
	c.Step.Conclude(step.Join(worst, step.Join(c.mistakes...)), c.Ready())
	return errors.Join(c.err, c.Step.SetStatus(status))
}

// Waits reports whether a reason says only that something is not there yet.
func Waits(reason string) bool {
	return reason == string(fault.Waiting) || reason == string(xpv2.ReasonCreating)
}

// Observe returns a child, which is empty if there is none yet, and its state.
func Observe[T any, P step.Conditioned[T]](c *Children, kind, key string, renames ...string) (*T, step.State) {
	observed, err := step.ObservedAt[T](c.Step, key)
	c.Check(err)
	// This field is another resource's, and keeps its path.
	const consent = "spec.forProvider.allowedNamespaces"
	return cmp.Or(observed, new(T)), step.StateOf(kind, P(observed), slices.Concat(renames, []string{consent, consent})...)
}

// New returns a child of an IONOS kind.
func New[F any](c *Children, kind string, meta metav1.ObjectMeta, forProvider F) *step.Managed[F] {
	child := step.NewManaged(ionosv1.GroupVersion.WithKind(kind), meta, c.Policies, forProvider)
	child.Spec.ProviderConfigRef = c.Config
	return child
}

// Add composes a child of an IONOS kind, and returns it as it is observed.
func Add[T any, P step.Conditioned[T], F any](c *Children, kind, key string, meta metav1.ObjectMeta, forProvider F, renames ...string) *T {
	observed, state := Observe[T, P](c, kind, key, renames...)
	c.Put(key, New(c, kind, meta, forProvider), state)
	return observed
}

// Keep leaves the children whose keys have one of the prefixes as they are.
func (c *Children) Keep(prefixes ...string) {
	for _, prefix := range prefixes {
		observed, err := step.Observed[struct{ Status xpv2.ConditionedStatus }](c.Step, prefix)
		c.Check(err)
		for key, child := range observed {
			c.Check(c.Step.Keep(key, child.Status.GetCondition(xpv2.TypeReady).Status == corev1.ConditionTrue))
		}
	}
}

// Has reports whether there is a child with a key.
func (c *Children) Has(key string) bool { return slices.Contains(c.Step.Keys(key), key) }

// LAN composes a public LAN with IPv6. If there is none yet and existing is not 0, it takes that one over.
func (c *Children) LAN(n Network, existing int32) {
	meta := c.Owner.Child("lan", n.Key())
	if existing != 0 {
		observed, _ := Observe[ionosv1.LAN](c, ionosv1.LANKind, n.Key())
		var id string
		if !c.Has(n.Key()) {
			id = strconv.Itoa(int(existing))
		}
		Import(ionosv1.LANKind, &meta, observed, id)
	}
	Add[ionosv1.LAN](c, ionosv1.LANKind, n.Key(), meta, ionosv1.LANParameters{
		Named: ionosv1.Named{Name: "lan-" + c.Owner.Namespace + "-" + c.Owner.Name}, InDatacenter: ionosv1.InDatacenter{DatacenterID: n.Datacenter},
		Public: new(true), IPv6CIDRBlock: new("AUTO"),
	})
}

// A Block is a reserved address.
type Block struct {
	ionosv1.FromIPBlock
	// These are "" until IONOS has reserved it.
	IP, ID, Location string
}

// Reserve composes an IPBlock of one address.
func (c *Children) Reserve(key string, where ionosv1.IPBlockParameters) Block {
	meta := c.Owner.Child("ip", key)
	at := Add[ionosv1.IPBlock](c, ionosv1.IPBlockKind, key, meta, where).AtProvider
	return Block{FromIPBlock: ionosv1.FromIPBlock{IPBlockRef: &xpv2.Reference{Name: meta.Name}}, IP: cmp.Or(at.IPs...), ID: at.ID, Location: at.Location}
}

// Publish composes the Record for the name at a field of the spec, and returns
// that name in canonical form. While the target is "", a Record that exists
// keeps its own. A former name stays until the new one is Ready.
func (c *Children) Publish(field string, name compositev1.PublishedName, adopt common.AdoptPolicy, target string) string {
	hostname, err := dns.ParseName(name.Hostname)
	if err != nil {
		c.Keep(RecordPrefix)
		c.Report(false, step.Problemf(fault.InvalidSpec, "%s.hostname: %v", field, err))
		return ""
	}
	if target == "" {
		c.Keep(RecordPrefix)
		c.Report(false, step.Problemf(xpv2.ReasonCreating, "waiting for an address for %s", hostname))
		return hostname
	}
	typ := dns.CNAME
	if ip, _ := netip.ParseAddr(target); ip.Is4() {
		typ = dns.A
	} else if ip.Is6() {
		typ = dns.AAAA
	}
	// A Record's name is immutable, so another name is another child.
	key := RecordPrefix + hostname
	record := step.NewManaged(dnsv1.GroupVersion.WithKind(dnsv1.RecordKind), c.Owner.Child("name", key), c.Policies,
		dnsv1.RecordParameters{Name: dnsv1.Name(hostname), RecordSet: dnsv1.RecordSet{Type: string(typ), Values: []string{target}, Adopt: adopt}})
	record.Spec.ProviderConfigRef = cmp.Or(name.ProviderConfigRef, c.Config)
	_, state := Observe[dnsv1.Record](c, dnsv1.RecordKind, key, "spec.forProvider.name", field+".hostname", "spec.providerConfigRef", field+".providerConfigRef")
	c.Put(key, record, state)
	if !state.Ready {
		c.keepFormerNames(key)
	}
	return hostname
}

// keepFormerNames lets go of those that are not Ready, which would be
// published once their obstacle went.
func (c *Children) keepFormerNames(current string) {
	for _, key := range c.Step.Keys(RecordPrefix) {
		if _, state := Observe[dnsv1.Record](c, dnsv1.RecordKind, key); key != current && state.Ready {
			c.Check(c.Step.Keep(key, true))
		}
	}
}
