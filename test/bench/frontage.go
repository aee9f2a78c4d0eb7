package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/test/harness"
	"github.com/frontage-io/frontage/tools/xpkg"
)

func (b *bench) recordContender(t target) contender {
	return contender{
		target: t, calls: b.vendorCalls(t), answers: t == onBind,
		object: func(i int) client.Object {
			return harness.NewRecord(namespace, fmt.Sprint("r", i), t.config, t.fqdn(i), address)
		},
		ready: func(ctx context.Context, n int) error {
			return b.AwaitAll(ctx, &dnsv1.RecordList{}, namespace, n, harness.RecordReady)
		},
	}
}

// setZones makes a config list only the given zones, so that calls are theirs alone.
func (b *bench) setZones(t target, zones ...string) error {
	cfg := &configv1.ClusterProviderConfig{}
	if err := b.Kube.Get(b.ctx, client.ObjectKey{Name: t.config}, cfg); err != nil {
		return err
	}
	patch := client.MergeFrom(cfg.DeepCopy())
	cfg.Spec.Zones = nil
	for _, z := range zones {
		cfg.Spec.Zones = append(cfg.Spec.Zones, configv1.ZoneSelector{Name: z})
	}
	defer b.sleep(time.Second)
	return b.Kube.Patch(b.ctx, cfg, patch)
}

// brakeOn gives the sandbox's configs the deletion brake that they have off, as users have it by default.
func (b *bench) brakeOn() error {
	on := client.RawPatch(types.MergePatchType, []byte(`{"spec": {"deletionBrake": {"enabled": true}}}`))
	var configs configv1.ClusterProviderConfigList
	err := b.Kube.List(b.ctx, &configs)
	for i := range configs.Items {
		err = errors.Join(err, b.Kube.Patch(b.ctx, &configs.Items[i], on))
	}
	return err
}

// deploy patches the template of the packages' Deployments.
func (b *bench) deploy(spec string) error {
	patch := client.RawPatch(types.MergePatchType, []byte(`{"spec": {"deploymentTemplate": {"spec": {"selector": {}, `+spec+`}}}}`))
	for _, name := range []string{xpkg.RuntimeConfig, "default"} {
		o := &unstructured.Unstructured{}
		o.SetAPIVersion("pkg.crossplane.io/v1beta1")
		o.SetKind("DeploymentRuntimeConfig")
		o.SetName(name)
		if err := b.Kube.Patch(b.ctx, o, patch); err != nil {
			return err
		}
	}
	return nil
}

// defaultPoll restarts the provider with the poll interval that users have.
func (b *bench) defaultPoll() error {
	return b.RestartProvider(b.ctx, func() error {
		return b.deploy(`"template": {"spec": {"containers": [{"name": "package-runtime", "env": [{"name": "POLL", "value": "1m"}]}]}}`)
	}, "providerconfig", 1)
}

func (b *bench) records(t target) error {
	if err := b.setZones(t, t.zone); err != nil {
		return err
	}
	return b.compare(b.recordContender(t), "provider")
}

// large runs at the default poll interval: one zone on BIND, ten on Cloudflare.
func (b *bench) large(t target) error {
	c, zones := b.recordContender(t), []string{t.zone}
	for t == onCloudflare && len(zones) < large/small {
		zones = append(zones, fmt.Sprintf("zone%d.example", len(zones)))
		if _, err := b.Control(b.ctx, http.MethodPost, "/cloudflare/zones", map[string]string{"name": zones[len(zones)-1], "plan": "pro"}); err != nil {
			return err
		}
	}
	c.object = func(i int) client.Object {
		return harness.NewRecord(namespace, fmt.Sprint("r", i), t.config, target{zone: zones[i*len(zones)/large]}.fqdn(i), address)
	}
	err := errors.Join(b.setZones(t, zones...), b.defaultPoll())
	if err == nil {
		b.sleep(5 * time.Second)
		err = b.create(c, large)
	}
	if err == nil {
		b.PeakMiB, err = b.peakMiB("provider")
	}
	if err != nil {
		return err
	}

	calls, _, err := b.count(c, func() error {
		return b.RestartProvider(b.ctx, func() error { return b.KillProvider(b.ctx) }, "managed/record", large)
	})
	listings, err1 := b.Metric(b.ctx, "frontage_zone_listings_total")
	peak, err2 := b.peakMiB("provider")
	b.RestartWrites, b.RestartListings, b.PeakMiB = calls.Writes, int(listings), max(b.PeakMiB, peak)
	return errors.Join(err, err1, err2)
}

func (b *bench) composites() error {
	c := b.recordContender(onBind)
	c.object = func(i int) client.Object {
		return &compositev1.DNSRecord{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprint("r", i)},
			Spec:       compositev1.DNSRecordSpec{Name: dnsv1.Name(onBind.fqdn(i)), RecordSet: dnsv1.RecordSet{Type: "A", Values: []string{address}}},
		}
	}
	opened := map[string]bool{}
	c.ready = b.compositesReady("DNSRecord", opened)
	if err := b.create(c, small); err != nil {
		return err
	}
	// The second look sees a breaker that opened after its composite was Ready.
	err := c.ready(b.ctx, small)
	b.Breakers = len(opened)
	return errors.Join(err, b.compositePeaks())
}

// compositeStatus has the fields that any scenario waits for.
type compositeStatus struct {
	xpv2.ConditionedStatus                 `json:",inline"`
	compositev1.DeploymentDescriptorStatus `json:",inline"`
}

// awaitComposites waits until n of a kind have passed a test, and notes whose circuit breaker it saw open.
func (b *bench) awaitComposites(ctx context.Context, kind string, n int, opened map[string]bool, done func(*compositeStatus) bool) error {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(compositev1.GroupVersion.WithKind(kind + "List"))
	return b.AwaitAll(ctx, list, namespace, n, func(o client.Object) bool {
		var xr struct {
			Status compositeStatus `json:"status"`
		}
		if u, ok := o.(*unstructured.Unstructured); !ok || runtime.DefaultUnstructuredConverter.FromUnstructured(u.Object, &xr) != nil {
			return false
		}
		if xr.Status.GetCondition("Responsive").Status == corev1.ConditionFalse {
			opened[o.GetName()] = true
		}
		return done(&xr.Status)
	})
}

// compositesReady returns a contender's ready for composites of a kind.
func (b *bench) compositesReady(kind string, opened map[string]bool) func(context.Context, int) error {
	return func(ctx context.Context, n int) error {
		return b.awaitComposites(ctx, kind, n, opened, func(s *compositeStatus) bool {
			return s.GetCondition(xpv2.TypeReady).Status == corev1.ConditionTrue
		})
	}
}
