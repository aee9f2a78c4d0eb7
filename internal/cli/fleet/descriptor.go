package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/rollout"
)

// A Descriptor is a DeploymentDescriptor or a DeploymentDescriptorClaim.
type Descriptor struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec   compositev1.DeploymentDescriptorSpec `json:"spec"`
	Status struct {
		compositev1.DeploymentDescriptorStatus `json:",inline"`
		xpv2.ConditionedStatus                 `json:",inline"`
	} `json:"status"`
}

// Unsettled says why the descriptor's commit cannot be relied on, or returns "".
func (d *Descriptor) Unsettled() string {
	switch c := d.Status.GetCondition("Configured"); {
	case d.DeletionTimestamp != nil:
		return "the descriptor is being deleted"
	case c.Status != corev1.ConditionTrue:
		return "the descriptor is not configured: " + cmp.Or(c.Message, "Crossplane has not composed it yet")
	case c.ObservedGeneration != 0 && c.ObservedGeneration != d.Generation:
		return "Crossplane has not seen the descriptor's last change yet"
	case d.Status.AwaitingCommitSince != nil, d.Status.Version != "" && d.Status.Version != string(d.Spec.WorkloadVersion.Version):
		return cmp.Or(d.noCommit(), "waiting for the commit of version "+string(d.Spec.WorkloadVersion.Version))
	case d.Status.Reports == nil || d.Status.GitOpsCommitID == "":
		return cmp.Or(d.noCommit(), "the descriptor has not come to a commit yet")
	default:
		return ""
	}
}

// noCommit returns why the descriptor itself says that it has no commit, or "".
func (d *Descriptor) noCommit() string {
	if c := d.Status.GetCondition(compositev1.RolledOut); c.Reason == rollout.ReasonNoCommit {
		return c.Message
	}
	return ""
}

// History returns the commits that were applied, the newest first.
func (d *Descriptor) History() []compositev1.HistoryEntry {
	if d.Status.Rollout == nil {
		return nil
	}
	return d.Status.Rollout.History
}

func (d *Descriptor) scope() v1.Reports {
	if d == nil || d.Status.Reports == nil {
		return v1.Reports{}
	}
	return *d.Status.Reports
}

// Query returns what to count for the descriptor.
func (d *Descriptor) Query(now time.Time) rollout.Query {
	q := rollout.Query{Reports: d.scope(), Now: now, Bindings: []v1.Binding{{Version: d.Status.Version, Commit: d.Status.GitOpsCommitID}}}
	// A claim's status follows its spec with no sign that it lags.
	q.ExpectedHosts, q.ClusterSelector = d.Spec.ExpectedHosts, d.Spec.ClusterSelector
	for _, entry := range d.History() {
		q.Bindings = append(q.Bindings, entry.Binding)
	}
	return q
}

// Missing says that a name is nobody's.
func Missing(namespace, name string) string {
	return fmt.Sprintf("there is no DeploymentDescriptor or DeploymentDescriptorClaim %s in namespace %s", name, namespace)
}

// described has what is there of both kinds.
type described struct {
	composites, claims listing[*Descriptor]
}

func (d described) all() []*Descriptor {
	return slices.AppendSeq(slices.Collect(maps.Values(d.composites.items)), maps.Values(d.claims.items))
}

// describe reads both kinds. Claims are optional, and so is the right to read
// them; one who has claims may likewise lack the right to read composites.
func (c *Client) describe(ctx context.Context, namespace, name string) (d described, err error) {
	s := selection{GroupVersionResource: descriptors, namespace: namespace}
	if name != "" {
		if len(validation.IsDNS1123Subdomain(name)) > 0 {
			return d, fault.InvalidSpec.Errorf("no descriptor can be named %.100q: give its name without a kind, in small letters, digits, dots and hyphens", name)
		}
		s.fields = "metadata.name=" + name
	}
	closed := func(err error) bool { return errors.Is(err, fault.Forbidden) || errors.Is(err, fault.Unsupported) }
	var refusal error
	d.composites, refusal = list[*Descriptor](ctx, c, s)
	if refusal != nil && !closed(refusal) {
		return d, refusal
	}
	s.GroupVersionResource = claims
	d.claims, err = list[*Descriptor](ctx, c, s)
	if err != nil && !closed(err) {
		return d, err
	}
	if len(d.claims.items) > 0 {
		return d, nil
	}
	return d, refusal
}

// Descriptors returns those of a namespace, or of all if it is "". With a
// name it returns at most one, and a claim only for want of a composite.
func (c *Client) Descriptors(ctx context.Context, namespace, name string) ([]*Descriptor, error) {
	d, err := c.describe(ctx, namespace, name)
	all := d.all()
	if name != "" {
		all = all[:min(len(all), 1)]
	}
	return all, err
}
