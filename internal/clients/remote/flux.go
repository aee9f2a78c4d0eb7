package remote

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frontage-io/frontage/internal/rollout"
)

// FluxResources returns what is read of Flux. What applies others comes first, so that a listing has no child from before its parent.
func FluxResources() []Resource {
	const sources = "source.toolkit.fluxcd.io"
	return []Resource{
		{group: "kustomize.toolkit.fluxcd.io", version: "v1", kind: Kustomization, plural: "kustomizations"},
		{group: "helm.toolkit.fluxcd.io", version: "v2", kind: HelmRelease, plural: "helmreleases"},
		{group: sources, version: "v1", kind: GitRepository, plural: "gitrepositories"},
		{group: sources, version: "v1", kind: OCIRepository, plural: "ocirepositories"},
		{group: sources, version: "v1", kind: Bucket, plural: "buckets"},
		{group: sources, version: "v1", kind: HelmRepository, plural: "helmrepositories"},
	}
}

// An Outcome is how an attempt of Flux's has ended.
type Outcome struct {
	Failed bool
	// Revision is the one that a Kustomization has applied, or has failed on.
	Revision string
	// Message says why it has failed.
	Message string
}

// Flux is the state of one of Flux's objects.
type Flux struct {
	// Outcome is that of the last attempt at the object's present spec, or nil.
	Outcome *Outcome
	// Busy is whether an attempt is under way or awaited, and Message what Flux says of that.
	Busy    bool
	Message string

	// Source and Path are what a Kustomization applies.
	Source Ref
	Path   string
	// Attempted is the revision of its last or present attempt, and Placed the last whose objects it has put on the cluster.
	Attempted, Placed string

	// Location is where a source fetches from.
	Location Location
	// Revision is the one that a source has fetched, or that a Kustomization has last applied with success.
	// Origin is the revision in Git from which that was made, if it is an OCI artifact that says so.
	Revision, Origin string
}

// A Location has the fields of every kind of source.
type Location struct {
	URL, BucketName                     string
	Branch, Tag, Semver, Commit, Digest string
}

const appliedByLabel = "kustomize.toolkit.fluxcd.io/"

type fluxLabels struct {
	KustomizationName      text `json:"kustomize.toolkit.fluxcd.io/name"`
	KustomizationNamespace text `json:"kustomize.toolkit.fluxcd.io/namespace"`
	ReleaseName            text `json:"helm.toolkit.fluxcd.io/name"`
	ReleaseNamespace       text `json:"helm.toolkit.fluxcd.io/namespace"`
}

type fluxSpec struct {
	Suspend    bool
	Path       text
	SourceRef  struct{ Kind, Namespace, Name text }
	KubeConfig *struct{}

	Type, URL, Endpoint, BucketName text
	Ref                             struct{ Name, Branch, Tag, Semver, Commit, Digest text }
}

type fluxStatus struct {
	ObservedGeneration int64

	LastAttemptedRevision, LastAppliedRevision, LastAppliedOriginRevision text

	Inventory struct{ Entries []struct{ ID text } }
	Artifact  struct {
		Revision text
		Metadata struct {
			Origin text `json:"org.opencontainers.image.revision"`
		}
	}
}

func (w *wireObject) condition(name text) condition {
	if i := slices.IndexFunc(w.Status.Conditions, func(c condition) bool { return c.Type == name }); i >= 0 {
		return w.Status.Conditions[i]
	}
	return condition{}
}

func (w *wireObject) readFlux(o *Object) {
	spec, status, labels := &w.Spec.fluxSpec, &w.Status.fluxStatus, w.Metadata.Labels
	o.Suspended, o.Flux = spec.Suspend, &Flux{}
	if labels.ReleaseName != "" {
		o.AppliedBy = Ref{HelmRelease, string(labels.ReleaseNamespace), string(labels.ReleaseName)}
	} else if labels.KustomizationName != "" {
		o.AppliedBy = Ref{Kustomization, string(labels.KustomizationNamespace), string(labels.KustomizationName)}
	}
	if spec.KubeConfig == nil { // Otherwise they are in another cluster.
		o.Applies = status.applies()
	}
	f := o.Flux
	if o.Kind == Kustomization {
		f.Source = Ref{string(spec.SourceRef.Kind), cmp.Or(string(spec.SourceRef.Namespace), o.Namespace), string(spec.SourceRef.Name)}
		f.Path, f.Revision, f.Origin = string(spec.Path), string(status.LastAppliedRevision), string(status.LastAppliedOriginRevision)
		f.Attempted, f.Placed = cmp.Or(string(status.LastAttemptedRevision), f.Revision), f.Revision
		if revision, checksHealth := rollout.FluxAttempt(string(w.condition("Reconciling").Message)); revision != "" {
			f.Attempted = revision
			if checksHealth {
				f.Placed = revision
			}
		}
	} else {
		f.Location, f.Revision, f.Origin = spec.location(), string(status.Artifact.Revision), string(status.Artifact.Metadata.Origin)
	}
	w.readReady(o)
}

// readReady trusts a generation of zero, which no controller writes.
func (w *wireObject) readReady(o *Object) {
	f, ready, observed := o.Flux, w.condition("Ready"), w.Status.ObservedGeneration
	seen := func(generation int64) bool { return generation == 0 || generation == o.generation }
	switch {
	case o.Kind == HelmRepository && w.Spec.Type == "oci":
		f.Outcome = &Outcome{} // It never has a state.
	case ready.Status == "True" && seen(cmp.Or(observed, ready.ObservedGeneration)):
		// Flux writes the conditions before the rest of the status.
		f.Busy = o.Kind == Kustomization && f.Attempted != f.Revision
		if !f.Busy {
			f.Outcome = &Outcome{Revision: f.Revision}
		}
	case ready.Status == "True", ready.Status == "", !seen(max(observed, ready.ObservedGeneration)):
		// After a failure, only the condition has the generation.
		f.Busy, f.Message = true, "Flux has not seen its last change yet"
	case ready.Status != "False" || rollout.FluxWaits(string(ready.Reason), string(ready.Message)):
		f.Busy, f.Message = true, string(ready.Message)
	default:
		f.Outcome = &Outcome{Failed: true, Revision: f.Attempted, Message: string(ready.Message)}
	}
}

// follow lets a Kustomization keep its last outcome. Flux takes it through Progressing
// at every interval and every retry, and then shows no trace of how it fared before.
func (o *Object) follow(was *Object) {
	if o.Kind == Kustomization && o.Flux.Outcome == nil && was != nil && was.uid == o.uid && was.generation == o.generation {
		o.Flux.Outcome = was.Flux.Outcome
	}
}

// applies reads IDs of the form NAMESPACE_NAME_GROUP_KIND.
func (s *fluxStatus) applies() (refs []Ref) {
	read := FluxResources()
	for _, entry := range s.Inventory.Entries {
		id := strings.Split(string(entry.ID), "_")
		if len(id) == 4 && slices.ContainsFunc(read, func(r Resource) bool { return r.group == id[2] && r.kind == id[3] }) {
			refs = append(refs, Ref{id[3], id[0], id[1]})
		}
	}
	return refs
}

func (s *fluxSpec) location() Location {
	r := s.Ref
	l := Location{
		URL: string(cmp.Or(s.URL, s.Endpoint)), BucketName: string(s.BucketName),
		Branch: string(r.Branch), Tag: string(r.Tag), Semver: string(r.Semver), Commit: string(r.Commit), Digest: string(r.Digest),
	}
	if r.Name != "" { // It overrules the others.
		l.Semver, l.Tag, l.Branch = "", "", strings.TrimPrefix(strings.TrimPrefix(string(r.Name), "refs/heads/"), "refs/tags/")
	}
	return l
}
