package plan

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// A pruneScope is where objects that the files lack would be deleted.
type pruneScope struct {
	namespaces []string
	selector   labels.Selector
}

// pruneScopeOf goes by objects of every kind, since the last Record of a namespace may be what has left the files.
func pruneScopeOf(all []manifest, namespace string, asked bool, selector string) (*pruneScope, error) {
	namespaces := sets.New[string]()
	for _, m := range all {
		if !asked && m.GetNamespace() != "" {
			namespaces.Insert(m.GetNamespace())
		}
	}
	if len(namespaces) == 0 {
		namespaces.Insert(namespace)
	}
	parsed, err := labels.Parse(selector)
	return &pruneScope{sets.List(namespaces), parsed}, err
}

func (s *pruneScope) String() string {
	text := "in " + strings.Join(s.namespaces, ", ")
	if !s.selector.Empty() {
		text += ", with the labels " + s.selector.String()
	}
	return text
}

// prune adds the Records and RecordGroups of the live objects that the files lack.
func (p *planner) prune(ctx context.Context, manifests []manifest) error {
	if p.pruning == nil {
		return nil
	}
	p.notef("Pruning Records, RecordGroups, DNSRecords, PublicServices, their claims and the objects of sources %s.", p.pruning)
	kept := sets.New[ownership.Ref]()
	for _, m := range manifests {
		kept.Insert(m.ref())
	}
	for _, namespace := range p.pruning.namespaces {
		for _, kind := range plannedKinds {
			p.progress.set("Listing the %ss of %s", kind.Kind, namespace)
			l, err := p.list(ctx, kind, namespace)
			if errors.Is(err, fault.Unsupported) {
				continue // Its package is not installed.
			} else if err != nil {
				return err
			}
			for _, o := range l.items {
				if kept.Has(ownership.Ref{Kind: kind.Kind, Namespace: namespace, Name: o.GetName()}) || !p.pruning.takes(o) {
					continue
				}
				if err := p.addPruned(o); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// takes leaves out a child, which goes with its parent alone.
func (s *pruneScope) takes(o *unstructured.Unstructured) bool {
	return metav1.GetControllerOf(o) == nil && !meta.WasDeleted(o) && s.selector.Matches(labels.Set(o.GetLabels()))
}

// exempt reports whether an object tells Flux or Argo CD not to prune it.
func exempt(o *unstructured.Unstructured) bool {
	const flux, argo = "kustomize.toolkit.fluxcd.io/prune", "argocd.argoproj.io/sync-options"
	return o.GetAnnotations()[flux] == "disabled" || o.GetLabels()[flux] == "disabled" ||
		slices.Contains(strings.Split(strings.ReplaceAll(o.GetAnnotations()[argo], " ", ""), ","), "Prune=false")
}

func (p *planner) addPruned(o *unstructured.Unstructured) error {
	of := Resource{Kind: o.GetKind(), Namespace: o.GetNamespace(), Name: o.GetName(), Pruned: true}
	switch children := p.childrenOf(o); {
	case exempt(o):
		p.add(of, nil).Message = "it tells Flux or Argo CD not to prune it"
	case meta.IsPaused(o):
		p.add(of, nil).Message = paused
	case o.GroupVersionKind() == recordKind:
		r, err := convert[dnsv1.Record](o)
		if err != nil {
			return err
		}
		p.drop(of, r, nil)
	case o.GroupVersionKind() == groupKind:
		return p.dropGroup(of, o)
	case len(children) == 0:
		e := p.add(of, nil)
		e.Action, e.Message = Delete, "it has no Record"
	default:
		for _, r := range children {
			p.drop(of, r, nil)
		}
	}
	return nil
}
