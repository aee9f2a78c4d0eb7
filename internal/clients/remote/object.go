package remote

import (
	"fmt"
	"unicode/utf8"
)

// Kinds that are read.
const (
	Kustomization  = "Kustomization"
	HelmRelease    = "HelmRelease"
	GitRepository  = "GitRepository"
	OCIRepository  = "OCIRepository"
	Bucket         = "Bucket"
	HelmRepository = "HelmRepository"
	Application    = "Application"
)

// A Resource is a kind, in one namespace or in all.
type Resource struct{ group, version, kind, plural, namespace string }

func (r Resource) path() []string {
	if r.namespace == "" {
		return []string{"apis", r.group, r.version, r.plural}
	}
	return []string{"apis", r.group, r.version, "namespaces", r.namespace, r.plural}
}

// A Ref names an object of a cluster.
type Ref struct{ Kind, Namespace, Name string }

// An Object is what is kept of one of Flux's or Argo CD's. It never changes.
type Object struct {
	Ref
	// AppliedBy is what its labels name, and Applies what its own status lists, of the kinds that are read.
	AppliedBy Ref
	Applies   []Ref

	Deleting, Suspended bool
	// Exactly one of these is set.
	Flux *Flux
	App  *App

	uid, version string
	generation   int64
	// size is about the bytes that it keeps in memory.
	size int
}

// text is a string from the server, cut to more than any use of it needs.
type text string

const maxText = 4096

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *text) UnmarshalText(raw []byte) error {
	end := min(len(raw), maxText)
	for end < len(raw) && end > 0 && !utf8.RuneStart(raw[end]) {
		end--
	}
	*t = text(raw[:end])
	return nil
}

type condition struct {
	Type, Status, Reason, Message text
	ObservedGeneration            int64
}

// A wireObject has the fields that are read of any kind.
type wireObject struct {
	Metadata struct {
		Namespace, Name, UID, ResourceVersion, DeletionTimestamp text
		Generation                                               int64

		Labels      fluxLabels
		Annotations argoAnnotations
	}
	Spec struct {
		fluxSpec
		argoSpec
	}
	Status struct {
		Conditions []condition
		fluxStatus
		argoStatus
	}
}

func (w *wireObject) summary(kind string) *Object {
	m := w.Metadata
	o := &Object{
		Ref: Ref{kind, string(m.Namespace), string(m.Name)}, Deleting: m.DeletionTimestamp != "",
		uid: string(m.UID), version: string(m.ResourceVersion), generation: m.Generation,
	}
	if kind == Application {
		w.readApp(o)
	} else {
		w.readFlux(o)
	}
	o.size = len(fmt.Sprint(o, o.Flux, o.App))
	return o
}
