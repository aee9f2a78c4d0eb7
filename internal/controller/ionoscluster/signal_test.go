package ionoscluster

import (
	"testing"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
)

func TestWhatMachinesAreToldOf(t *testing.T) {
	for name, tc := range map[string]struct {
		args func(*v1.IonosCloudCluster)
		want bool
	}{
		"Port":      {func(c *v1.IonosCloudCluster) { c.Spec.ControlPlaneEndpoint.Port = 443 }, true},
		"OwnerID":   {func(c *v1.IonosCloudCluster) { c.Status.OwnerID = "prod" }, true},
		"Deletion":  {func(c *v1.IonosCloudCluster) { c.DeletionTimestamp = new(metav1.Now()) }, true},
		"NewChild":  {func(c *v1.IonosCloudCluster) { c.Generation++ }, false},
		"Condition": {func(c *v1.IonosCloudCluster) { c.Status.SetConditions(xpv2.Available()) }, false},
		"OwnSignal": {func(c *v1.IonosCloudCluster) { c.Labels = map[string]string{v1.LabelClusterChanged: "true"} }, false},
	} {
		edited := &v1.IonosCloudCluster{}
		tc.args(edited)
		if got := concernsMachines(&v1.IonosCloudCluster{}, edited); got != tc.want {
			t.Errorf("%s: concernsMachines() = %t", name, got)
		}
	}
}
