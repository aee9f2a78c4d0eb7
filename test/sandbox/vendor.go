package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/frontage-io/frontage/test/sandbox/controlplane"
	"github.com/frontage-io/frontage/test/sandbox/crossplane"
	"github.com/frontage-io/frontage/test/sandbox/proc"
	"github.com/frontage-io/frontage/test/simulator"
)

// vendors start the sandbox's DNS servers and simulators. To add one, write a
// file like vendor_cloudflare.go, list it here and embed its part of Env.
var vendors = []func(context.Context, *supervisor) (vendor, error){
	startBind,
	startCloudflare,
	startRoute53,
	startAzure,
	startIONOS,
	startDeSEC,
	startGCore,
}

// vendor is a running server that the provider manages things in.
type vendor struct {
	// name is that of its ClusterProviderConfig and Secret, its key in
	// /requests and its path under the control URL.
	name string
	// secret is the Secret's data, and spec the config's, in YAML's flow style.
	// They are text so that the sandbox does not import the product, and so
	// keeps running when the product changes.
	secret, spec string
	// more has the specs of further configs that use the same Secret, by name.
	more map[string]string
	// variables are exported by the env file.
	variables map[string]string
	requests  func(context.Context) (simulator.Counts, error)

	// endpoint, if set, replaces the vendor's public address in the provider.
	endpoint string
	// moreEndpoints do the same for its other APIs, each as KEY=URL.
	moreEndpoints []string
	// control, if set, serves its fault switches.
	control http.Handler
}

const (
	configAPIVersion = "frontage.m.crossplane.io/v1alpha1"
	configKind       = "ClusterProviderConfig"
	configTimeout    = 2 * time.Minute
)

// sharedSpec is what the configs have in common. Its rule allows everything, and its brake is off.
const sharedSpec = `ownerID: sandbox, access: [{namespaces: ["*"], kinds: ["*"], recordTypes: ["*"], adopt: true}], deletionBrake: {enabled: false}`

const configManifest = `
apiVersion: v1
kind: Secret
metadata: {namespace: ` + crossplane.Namespace + `, name: %[1]s}
stringData: %[2]s
---
apiVersion: ` + configAPIVersion + `
kind: ` + configKind + `
metadata: {name: %[3]s}
spec: %[4]s
`

// configure makes the vendor's configs healthy. One that is healthy already is
// left alone, with whatever a user has done to it or its Secret.
func (v vendor) configure(ctx context.Context, kube *controlplane.ControlPlane) error {
	err := v.configureOne(ctx, kube, v.name, v.spec)
	for name, spec := range v.more {
		err = errors.Join(err, v.configureOne(ctx, kube, name, spec))
	}
	return err
}

func (v vendor) configureOne(ctx context.Context, kube *controlplane.ControlPlane, name, spec string) error {
	applied := false
	err := proc.Poll(ctx, configTimeout, func(ctx context.Context) error {
		unhealthy := holds(ctx, kube, configAPIVersion, configKind, name, "Healthy")
		if unhealthy != nil && !applied {
			if err := kube.ApplyYAML(ctx, fmt.Appendf(nil, configManifest, v.name, v.secret, name, spec)); err != nil {
				return err
			}
			applied = true
		}
		return unhealthy
	})
	if err != nil {
		return fmt.Errorf("%s %s is not healthy: %w", configKind, name, err)
	}
	return nil
}

// holds returns nil if a condition of a cluster-scoped object is true.
func holds(ctx context.Context, kube client.Reader, apiVersion, kind, name string, condition xpv2.ConditionType) error {
	u := &unstructured.Unstructured{}
	u.SetAPIVersion(apiVersion)
	u.SetKind(kind)
	if err := kube.Get(ctx, client.ObjectKey{Name: name}, u); err != nil {
		return err
	}
	var object struct {
		Status xpv2.ConditionedStatus `json:"status"`
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(u.Object, &object); err != nil {
		return err
	}
	return crossplane.Holds(&object.Status, condition)
}
