package bridge

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/netip"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	kmeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/frontage-io/frontage/apis/clusterapi"
	v1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	ionosv1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/controller/lifecycle"
	"github.com/frontage-io/frontage/internal/fault"
)

// claimAddresses returns the addresses that a machine holds, and what it waits for. The
// machine owns its claims, so the garbage collector releases them once its NICs are gone.
func (b machineBridge) claimAddresses(
	ctx context.Context, m *v1.IonosCloudMachine, cluster *clusterapi.Cluster,
) (held map[string]string, waiting string, err error) {
	held = map[string]string{}
	maps.Copy(held, m.Status.ClusterAPI.Addresses)
	wanted := m.AddressClaims()
	for _, want := range wanted {
		address, err := b.claimAddress(ctx, m, cluster, want)
		switch {
		case fault.ClassOf(err).Refusal():
			waiting = cmp.Or(waiting, want.Field+": "+err.Error())
		case err != nil:
			return nil, "", fmt.Errorf("the IPAddressClaim %s: %w", want.Name, err)
		default:
			held[want.Name] = address
		}
	}
	if err := b.releaseAddresses(ctx, m, wanted, held); err != nil || len(held) == 0 {
		return nil, waiting, err
	}
	return held, waiting, nil
}

func (b machineBridge) claimAddress(ctx context.Context, m *v1.IonosCloudMachine, cluster *clusterapi.Cluster, want v1.AddressClaim) (string, error) {
	claim, had := &clusterapi.IPAddressClaim{}, m.Status.ClusterAPI.Addresses[want.Name]
	err := b.kube.Get(ctx, client.ObjectKey{Namespace: m.Namespace, Name: want.Name}, claim)
	if kerrors.IsNotFound(err) {
		err = b.createClaim(ctx, m, cluster, want, claim)
	}
	switch owner := metav1.GetControllerOfNoCopy(claim); {
	case err != nil:
		return "", err
	case owner != nil && owner.UID != m.UID:
		return "", fault.Conflict.Errorf("the IPAddressClaim %s belongs to the %s %s of %s: delete that, with --cascade=orphan to keep the address",
			want.Name, owner.Kind, owner.Name, owner.APIVersion)
	case owner == nil && m.ExistingServer() == "":
		return "", fault.Conflict.Errorf("there is an IPAddressClaim %s that is not this machine's: delete it, or name the machine otherwise", want.Name)
	case claim.Spec.PoolRef != want.Pool:
		return "", fault.InvalidSpec.Errorf("the NIC's address is from the %s %s, and cannot change its pool: name that again, or create another machine",
			claim.Spec.PoolRef.Kind, claim.Spec.PoolRef.Name)
	case owner == nil:
		if err := lifecycle.Edit(ctx, b.kube, claim, func() { claim.OwnerReferences = append(claim.OwnerReferences, ownerOf(m)) }); err != nil {
			return "", err
		}
	case had != "":
		return had, nil
	}
	return b.addressOf(ctx, claim, want.IPv6)
}

func ownerOf(m *v1.IonosCloudMachine) metav1.OwnerReference {
	return *metav1.NewControllerRef(m, v1.GroupVersion.WithKind(v1.IonosCloudMachineKind))
}

// createClaim makes a claim, unless the machine has had its address from one that is gone.
func (b machineBridge) createClaim(
	ctx context.Context, m *v1.IonosCloudMachine, cluster *clusterapi.Cluster, want v1.AddressClaim, claim *clusterapi.IPAddressClaim,
) error {
	if had := m.Status.ClusterAPI.Addresses[want.Name]; had != "" {
		return fault.Lost.Errorf("the IPAddressClaim %s has been deleted, so the pool may give %s to another: replace this machine", want.Name, had)
	}
	claim.ObjectMeta = metav1.ObjectMeta{Namespace: m.Namespace, Name: want.Name, OwnerReferences: []metav1.OwnerReference{ownerOf(m)}}
	claim.Spec.PoolRef = want.Pool
	if cluster != nil {
		claim.Labels, claim.Spec.ClusterName = map[string]string{clusterapi.LabelClusterName: cluster.Name}, cluster.Name
	}
	err := b.kube.Create(ctx, claim)
	if kerrors.IsInvalid(err) {
		return fault.InvalidSpec.Errorf("%v", err)
	}
	if kerrors.IsAlreadyExists(err) {
		return b.uncached.Get(ctx, client.ObjectKeyFromObject(claim), claim)
	}
	return err
}

// addressOf returns the address that a pool has given a claim.
func (b machineBridge) addressOf(ctx context.Context, claim *clusterapi.IPAddressClaim, ipv6 bool) (string, error) {
	pool := claim.Spec.PoolRef.Kind + " " + claim.Spec.PoolRef.Name
	cause := "if that lasts, see that the pool exists and its IPAM provider runs"
	if ready := kmeta.FindStatusCondition(claim.Status.Conditions, "Ready"); ready != nil && ready.Status == metav1.ConditionFalse {
		cause = cmp.Or(ready.Message, ready.Reason)
	}
	waiting := fault.Waiting.Errorf("waiting for the %s to answer the IPAddressClaim %s: %.300s", pool, claim.Name, cause)
	if claim.Status.AddressRef.Name == "" || meta.WasDeleted(claim) {
		return "", waiting
	}
	address := &clusterapi.IPAddress{}
	if err := b.uncached.Get(ctx, client.ObjectKey{Namespace: claim.Namespace, Name: claim.Status.AddressRef.Name}, address); kerrors.IsNotFound(err) {
		return "", waiting
	} else if err != nil {
		return "", err
	}
	ip, err := netip.ParseAddr(address.Spec.Address)
	if err != nil || ip.Is6() != ipv6 {
		return "", fault.InvalidSpec.Errorf("the %s gives %.64q, which is not of this field's address family: remove the field, and then name another pool",
			pool, address.Spec.Address)
	}
	return ip.String(), nil
}

// releaseAddresses deletes the claims that the spec has dropped, once no NIC has their address, and takes them out of held.
func (b machineBridge) releaseAddresses(ctx context.Context, m *v1.IonosCloudMachine, wanted []v1.AddressClaim, held map[string]string) error {
	var claims clusterapi.IPAddressClaimList
	if err := b.kube.List(ctx, &claims, client.InNamespace(m.Namespace), client.UnsafeDisableDeepCopy); err != nil {
		return fmt.Errorf("cannot list the IPAddressClaims: %w", err)
	}
	dropped := func(name string) bool {
		return !slices.ContainsFunc(wanted, func(c v1.AddressClaim) bool { return c.Name == name })
	}
	owned := map[string]bool{}
	for i := range claims.Items {
		claim := &claims.Items[i]
		if !metav1.IsControlledBy(claim, m) || !dropped(claim.Name) {
			continue
		}
		used, err := b.inUse(ctx, m, held[claim.Name])
		if err == nil && !used {
			err = b.delete(ctx, claim.DeepCopy())
		}
		if err != nil {
			return err
		}
		owned[claim.Name] = used
	}
	maps.DeleteFunc(held, func(name, _ string) bool { return dropped(name) && !owned[name] })
	return nil
}

// inUse reports whether one of a machine's NICs has an address, or asks for it.
func (b machineBridge) inUse(ctx context.Context, m *v1.IonosCloudMachine, address string) (bool, error) {
	children, err := b.childrenOf(ctx, m)
	return slices.ContainsFunc(children, func(o client.Object) bool {
		nic, ok := o.(*ionosv1.NIC)
		return ok && (slices.Contains(nic.ForProvider.IPs, ionosv1.IPv4(address)) ||
			slices.Contains(slices.Concat(nic.ForProvider.IPv6IPs, nic.AtProvider.IPs, nic.AtProvider.IPv6IPs), address))
	}), err
}
