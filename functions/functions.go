// Package functions serves Frontage's composition functions. Each is a folder
// below this one, takes observed state, returns desired state, and does no I/O.
package functions

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"

	inputv1 "github.com/frontage-io/frontage/apis/input/v1alpha1"
	"github.com/frontage-io/frontage/functions/argotunnel"
	"github.com/frontage-io/frontage/functions/descriptor"
	"github.com/frontage-io/frontage/functions/dnsrecord"
	"github.com/frontage-io/frontage/functions/externaldns"
	"github.com/frontage-io/frontage/functions/internal/step"
	"github.com/frontage-io/frontage/functions/ionoscloudcluster"
	"github.com/frontage-io/frontage/functions/ionoscloudmachine"
	"github.com/frontage-io/frontage/functions/ionoscloudtemplate"
	"github.com/frontage-io/frontage/functions/publicservice"
	"github.com/frontage-io/frontage/functions/resourcegraph"
)

// A Server runs the function that a step's input kind names.
type Server struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	log    logging.Logger
	byKind map[string]func(*step.Step) error
}

// NewServer returns a server of every function.
func NewServer(log logging.Logger) *Server {
	return &Server{log: log, byKind: map[string]func(*step.Step) error{
		inputv1.DNSRecordInputKind:     dnsrecord.Run,
		inputv1.ArgoTunnelInputKind:    argotunnel.Run,
		inputv1.PublicServiceInputKind: publicservice.Run,

		inputv1.IonosCloudClusterInputKind: ionoscloudcluster.Run,
		inputv1.IonosCloudMachineInputKind: ionoscloudmachine.Run,

		inputv1.IonosCloudClusterTemplateInputKind: ionoscloudtemplate.RunCluster,
		inputv1.IonosCloudMachineTemplateInputKind: ionoscloudtemplate.RunMachine,

		inputv1.DeploymentDescriptorInputKind: descriptor.Run,
		inputv1.AzureResourceGraphInputKind:   resourcegraph.Run,

		inputv1.ExternalDNSInputKind:        externaldns.Run,
		inputv1.ClusterExternalDNSInputKind: externaldns.RunCluster,
	}}
}

// RunFunction runs one step. An error becomes a fatal result, on which
// Crossplane leaves every composed resource as it is.
func (s *Server) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	input := req.GetInput().GetFields()
	version, kind := input["apiVersion"].GetStringValue(), input["kind"].GetStringValue()
	s.log.Debug("Running", "kind", kind, "tag", req.GetMeta().GetTag())

	st := step.New(req)
	if run, ok := s.byKind[kind]; !ok || version != inputv1.GroupVersion.String() {
		response.Fatal(st.Response, fmt.Errorf("the step's input has apiVersion %q and kind %q: use %s and one of %v",
			version, kind, inputv1.GroupVersion, slices.Sorted(maps.Keys(s.byKind))))
	} else if err := st.Run(run); err != nil {
		response.Fatal(st.Response, err)
	}
	return st.Response, nil
}
