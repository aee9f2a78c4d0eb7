package ask

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/lookup"
)

// Undo is frontage undo.
type Undo struct {
	What       string `arg:"" help:"A journal entry, as frontage history shows it. With --before, a full name." name:"entry-or-name" optional:""`
	Before     string `help:"Go back to before a time, or by a duration such as 90m or 7d." placeholder:"WHEN"`
	Zone       string `help:"With --before, a whole zone in place of a name."`
	cli.Output `set:"form=yaml"`
}

// Run prints the way back.
func (c *Undo) Run(ctx context.Context, kube *cli.Kube, streams cli.Streams) error {
	// Bad arguments are told of even without a cluster.
	if _, _, err := c.target(time.Now()); err != nil {
		return err
	}
	s, err := open(kube)
	if err != nil {
		return err
	}
	return c.RunIn(ctx, s.kube, s.host, s.namespace, streams)
}

// RunIn runs the command with a client for the API server at host.
func (c *Undo) RunIn(ctx context.Context, kube client.Client, host, namespace string, streams cli.Streams) error {
	q, to, err := c.target(time.Now())
	if err != nil {
		return err
	}
	s := session{kube: kube, host: host, namespace: namespace}
	// Earlier changes tell whose each set was.
	h, err := s.history(ctx, q, streams)
	if err != nil {
		return err
	}
	if to.entry != "" && !slices.ContainsFunc(h.Changes, to.undoes) {
		return fault.InvalidSpec.Errorf("the journal has no entry %s that you may see: take one from frontage history, or add --before for a DNS name",
			to.entry)
	}
	way := wayBack(h, to, s.namespace)
	if err := s.fitRecords(ctx, &way); err != nil {
		return err
	}
	if err := s.editGroups(ctx, &way); err != nil {
		return err
	}
	text, err := way.manifests()
	if err != nil {
		return err
	}
	for _, note := range way.Notes {
		streams.Notef("%s", note)
	}
	for _, o := range way.Delete {
		streams.Notef("Delete the %s. If it had another name or zone before, give it that again instead.", objectText(&o))
	}
	return c.Print(streams.Out, way, func() string { return text })
}

func (c *Undo) target(now time.Time) (q dnsv1.LookupSpec, to target, err error) {
	if c.Before == "" {
		if c.What == "" || c.Zone != "" {
			return q, to, fault.InvalidSpec.Errorf("give a journal entry, or else --before with a name or --zone")
		}
		q, err = lookup.Canonical(dnsv1.LookupSpec{Entry: c.What})
		return q, target{entry: c.What}, err
	}
	q, err = question(c.What, c.Zone)
	if err == nil {
		to.time, err = parseTime("--before", c.Before, now)
	}
	return q, to, err
}

// manifests returns the Records and groups, after a comment for each object to delete.
func (w way) manifests() (string, error) {
	var out strings.Builder
	for _, o := range w.Delete {
		fmt.Fprintf(&out, "# Delete the %s.\n", cli.Clean(objectText(&o)))
	}
	var objects []client.Object
	for _, r := range w.Records {
		objects = append(objects, r)
	}
	for _, g := range w.Groups {
		objects = append(objects, g)
	}
	for _, o := range objects {
		doc, err := yaml.Marshal(o)
		if err != nil {
			return "", fmt.Errorf("cannot format the manifest of %s: %w", o.GetName(), err)
		}
		fmt.Fprintf(&out, "---\n%s", doc)
	}
	return out.String(), nil
}
