// Package plan shows what applying manifests would do, and checks them without a cluster.
// It runs the API server's validation, the functions and the provider's planning on copies.
//
// The files whose names start with check are frontage check alone. It shares with frontage plan the reading of
// manifests, in files.go, kustomize.go, parse.go and manifest.go, and their validation, in definitions.go and schema.go.
package plan

import (
	"cmp"
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/discovery"

	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/cli/live"
	"github.com/frontage-io/frontage/internal/fault"
)

// Command is frontage plan.
type Command struct {
	Files
	Config     string `help:"Also plan what the sources of this provider config publish, as it is in the cluster: NAME, or KIND/NAME." placeholder:"NAME"`
	Prune      bool   `help:"Also plan the deletion of what is in the files' namespaces, and not in the files."`
	Selector   string `help:"With --prune, delete only objects with these labels, such as app=shop. It does not narrow what is applied." short:"l"`
	cli.Output `set:"form=diff"`
	live.Flags
}

// Validate refuses flags that do not go together.
func (c *Command) Validate() error {
	if _, err := labels.Parse(c.Selector); err != nil {
		return fault.InvalidSpec.Errorf("--selector: %w: write it like app=shop,tier!=test", err)
	}
	if c.Selector != "" && !c.Prune {
		return fault.InvalidSpec.Errorf("--selector narrows only what is pruned: give --prune too")
	}
	if c.Config != "" && !c.Prune && len(c.Filename)+len(c.Kustomize) == 0 {
		return nil
	}
	return c.validate()
}

// Run runs the command.
func (c *Command) Run(ctx context.Context, kube *cli.Kube, s cli.Streams) error {
	files, err := c.read(s.In)
	if err != nil {
		return err
	}
	p := &progress{streams: s, doing: "Reading the files"}
	ticker := time.NewTicker(progressEvery)
	defer ticker.Stop()
	var result Result
	p.during(ticker.C, func() { result, err = c.plan(ctx, kube, files, p) })
	if all, ok := errors.AsType[mistakes](err); ok {
		for _, m := range all {
			s.Notef("%v", m)
		}
		return cli.Failed
	}
	if err != nil {
		return err
	}
	return cmp.Or(c.Print(s.Out, result, result.diff), result.exit())
}

func (c *Command) plan(ctx context.Context, kube *cli.Kube, files []file, p *progress) (none Result, _ error) {
	all, err := parse(files)
	if err != nil {
		return none, err
	}
	config, namespace, err := kube.Config()
	if err != nil {
		return none, err
	}
	var manifests []manifest
	// With a config, or a namespace to prune, no object at all is a question too.
	if asks := c.Config != "" && len(files) == 0 || c.Prune && kube.Namespace != ""; len(all) > 0 || !asks {
		manifests, err = choose(all, namespace, kube.Namespace != "", p)
	}
	if err != nil || len(manifests) == 0 && !c.Prune && c.Config == "" {
		return resultOf(nil), err
	}
	session, err := c.Open(ctx, config, p.notef)
	if err != nil {
		return none, err
	}
	api, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return none, err
	}
	planner := newPlanner(session, published(api.RESTClient(), config.Host), p)
	planner.tunnels, planner.sources.anyEndpoint = tunnelsIn(all, namespace), c.AllowTenantEndpoints
	if c.Config != "" {
		planner.sources.asked, err = session.Find(ctx, c.Config, namespace)
		if err != nil {
			return none, err
		}
	}
	if c.Prune {
		planner.pruning, err = pruneScopeOf(all, namespace, kube.Namespace != "", c.Selector)
		if err != nil {
			return none, err
		}
	}
	return planner.plan(ctx, manifests)
}
