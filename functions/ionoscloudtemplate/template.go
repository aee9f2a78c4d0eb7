// Package ionoscloudtemplate runs for the templates that Cluster API makes clusters and machines from.
// They compose nothing. They are composites because an XRD can label its CRD, and a provider's package cannot.
package ionoscloudtemplate

import (
	"k8s.io/apimachinery/pkg/api/resource"

	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	inputv1 "github.com/frontage-io/frontage/apis/input/v1alpha1"
	"github.com/frontage-io/frontage/functions/internal/step"
)

// RunCluster is the function of an IonosCloudClusterTemplate.
func RunCluster(s *step.Step) error {
	_, err := step.Input[inputv1.IonosCloudClusterTemplateInput](s)
	s.Conclude(nil, true)
	return err
}

// RunMachine is the function of an IonosCloudMachineTemplate.
func RunMachine(s *step.Step) error {
	_, spec, _, err := step.Read[inputv1.IonosCloudMachineTemplateInput, compositev1.IonosCloudMachineTemplateSpec](s, compositev1.IonosCloudMachineTemplateKind)
	if err != nil {
		return err
	}
	s.Conclude(nil, true)
	machine := spec.Template.Spec
	return s.SetStatus(compositev1.IonosCloudMachineTemplateStatus{Capacity: &compositev1.Capacity{
		CPU: *resource.NewQuantity(int64(machine.NumCores), resource.DecimalSI), Memory: *resource.NewQuantity(int64(machine.MemoryMB)<<20, resource.BinarySI),
	}})
}
