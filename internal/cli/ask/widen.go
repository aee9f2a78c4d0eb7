package ask

import (
	"cmp"
	"context"
	"slices"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/cli/live"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/source/record"
	"github.com/frontage-io/frontage/internal/dns/source/recordgroup"
	"github.com/frontage-io/frontage/internal/lookup"
	"github.com/frontage-io/frontage/internal/policy"
)

// A widening adds to a namespace's answer what the user's own rights show.
type widening struct {
	session
	streams cli.Streams
	q       dnsv1.LookupSpec
	status  *dnsv1.LookupStatus
	// answers are the provider's, by namespace.
	answers map[string]dnsv1.LookupStatus
	// owners are the objects that may hold a set of the answer.
	owners []dnsv1.JournalObject
}

// widen adds the journal, every namespace's Records, RecordGroups and objects of sources, and every config.
func (s session) widen(ctx context.Context, q dnsv1.LookupSpec, status *dnsv1.LookupStatus, streams cli.Streams) error {
	h, err := lookup.History(ctx, s.kube, q, nil)
	if err == nil {
		status.LookupHistory = h
	} else if !kerrors.IsForbidden(err) {
		return s.explain(err)
	}
	w := &widening{session: s, streams: streams, q: q, status: status, answers: map[string]dnsv1.LookupStatus{s.namespace: *status}}
	if err := w.addGroups(ctx); err != nil && !kerrors.IsForbidden(err) && !meta.IsNoMatchError(err) {
		return s.explain(err)
	}
	w.addObjects(ctx)
	if err = w.addRecords(ctx); err == nil {
		err = w.addConfigs(ctx)
	}
	if kerrors.IsForbidden(err) {
		err = nil
	}
	for _, c := range status.Configs {
		for i, set := range c.Sets {
			if j := slices.IndexFunc(w.owners, func(o dnsv1.JournalObject) bool {
				return set.Owner != nil && set.Holding != dnsv1.HoldingForeign && set.Content != nil && lookup.Holds(o, set.Type, set.Content.Marker)
			}); j >= 0 {
				c.Sets[i].Owner = &w.owners[j]
			}
		}
	}
	return s.explain(err)
}

// answerOf returns what the provider tells a namespace, or nothing if that cannot be asked.
func (w *widening) answerOf(ctx context.Context, namespace string) dnsv1.LookupStatus {
	if _, asked := w.answers[namespace]; !asked {
		answer, err := w.ask(ctx, namespace, w.q)
		if err != nil {
			w.streams.Notef("Cannot add what the namespace %s sees: %v", namespace, err)
		}
		w.answers[namespace] = answer
	}
	return w.answers[namespace]
}

// replace puts the states of all objects of a kind in place of those that the namespace was told.
func (w *widening) replace(kind string, all []dnsv1.LookupRecord) {
	w.status.Records = append(all, slices.DeleteFunc(slices.Clone(w.status.Records), func(r dnsv1.LookupRecord) bool { return r.Record.Kind == kind })...)
}

func (w *widening) addRecords(ctx context.Context) error {
	var states []dnsv1.LookupRecord
	err := live.EachPage(ctx, w.kube, live.RecordsPerPage, func(page *dnsv1.RecordList) {
		for i := range page.Items {
			if record.NameOf(&page.Items[i]) == string(w.q.Name) {
				state := lookup.RecordOf(&page.Items[i])
				states, w.owners = append(states, state), append(w.owners, state.Record)
			}
		}
	})
	if err == nil {
		w.replace(dnsv1.RecordKind, states)
	}
	return err
}

// addGroups asks in the namespace of each group at the name, since only the provider knows how one set of a group stands.
func (w *widening) addGroups(ctx context.Context) error {
	var wholes [][]dnsv1.LookupRecord
	if err := live.EachPage(ctx, w.kube, live.GroupsPerPage, func(page *dnsv1.RecordGroupList) {
		for i := range page.Items {
			if g, name := &page.Items[i], string(w.q.Name); dns.Covers(recordgroup.ZoneOf(g), name) {
				w.owners = append(w.owners, dnsv1.JournalObject(recordgroup.RefOf(g)))
				wholes = append(wholes, lookup.GroupAt(g, recordgroup.Read(g), name))
			}
		}
	}); err != nil {
		return err
	}
	var states []dnsv1.LookupRecord
	for _, whole := range wholes {
		if len(whole) == 0 {
			continue
		}
		group := whole[0].Record
		told := slices.DeleteFunc(slices.Clone(w.answerOf(ctx, group.Namespace).Records), func(r dnsv1.LookupRecord) bool { return r.Record != group })
		if len(told) == 0 {
			told = whole
		}
		states = append(states, told...)
	}
	w.replace(dnsv1.RecordGroupKind, states)
	return nil
}

// addConfigs has each config that covers the name told of by the namespace that may see most of it.
func (w *widening) addConfigs(ctx context.Context) error {
	s, status := w.session, w.status
	var namespaces corev1.NamespaceList
	configs, err := lookup.Configs(ctx, s.kube, "")
	if err := cmp.Or(err, s.kube.List(ctx, &namespaces)); err != nil {
		return err
	}
	name := string(w.q.Name)
	own, others := policy.Request{Namespace: s.namespace, Kind: dnsv1.RecordKind, Hostname: name}, []policy.Request{}
	for _, ns := range namespaces.Items {
		r := policy.Request{Namespace: ns.Name, Labels: labels.Merge(ns.Labels, nil), Kind: dnsv1.RecordKind, Hostname: name}
		if ns.Name == s.namespace {
			own = r
		} else if ns.DeletionTimestamp == nil {
			others = append(others, r)
		}
	}
	var all []dnsv1.LookupConfig
	for _, config := range configs {
		c := config.Judge(own)
		c.Allowed = c.Allowed && (config.Ref.Namespace == "" || config.Ref.Namespace == s.namespace)
		same := func(o dnsv1.LookupConfig) bool { return o.Config == c.Config }
		c.Zone = config.ListedZone(name)
		if c.Zone != "" {
			c.Error = "the provider tells of a name only to a namespace that may use it, and none could be asked"
		}
		witness := bestWitness(config, append([]policy.Request{own}, others...), status.Records)
		if witness != "" && (c.Zone != "" || config.Spec.Zones == nil) {
			w.answerOf(ctx, witness)
		}
		told := slices.Concat(w.answers[witness].Configs, status.Configs)
		if i := slices.IndexFunc(told, same); i >= 0 && told[i].Allowed {
			c.Zone, c.Error, c.Sets = told[i].Zone, told[i].Error, told[i].Sets
		}
		if c.Zone != "" || c.Error != "" || slices.ContainsFunc(status.Configs, same) {
			all = append(all, c)
		}
	}
	status.Configs = all
	return nil
}

// bestWitness returns the first namespace that may adopt a name through a config, or else has a Record there, or else may use it.
func bestWitness(config lookup.Config, requests []policy.Request, records []dnsv1.LookupRecord) (best string) {
	const mayUse, hasRecord, holds, mayAdopt = 1, 2, 3, 4
	bestRank := 0
	for _, r := range requests {
		if config.Ref.Namespace != "" && config.Ref.Namespace != r.Namespace || !config.Allows(r) {
			continue
		}
		rank := mayUse
		for _, o := range records {
			switch {
			case o.Record.Namespace != r.Namespace || o.Config != dnsv1.JournalObject(config.Ref):
			case o.Reason == string(xpv2.ReasonAvailable):
				rank = holds
			default:
				rank = max(rank, hasRecord)
			}
		}
		r.Adopt = true
		if config.Allows(r) {
			rank = mayAdopt
		}
		if rank > bestRank {
			best, bestRank = r.Namespace, rank
		}
	}
	return best
}
