package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// LookupKind is the kind of a Lookup.
const LookupKind = "Lookup"

// LookupSpec is a question about one name, zone or journal entry.
//
// +kubebuilder:validation:XValidation:rule="[has(self.name), has(self.zone), has(self.entry)].exists_one(given, given)",message="give one of name, zone and entry"
// +kubebuilder:validation:XValidation:rule="has(self.name) || !has(self.why) || !self.why",message="why needs a name"
// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="a Lookup is answered once: create another"
type LookupSpec struct {
	// Name asks for the changes at a full name.
	// +optional
	Name Name `json:"name,omitempty"`

	// Zone asks for the changes in a zone.
	// +optional
	Zone Name `json:"zone,omitempty"`

	// Entry asks for all changes at the names that this JournalEntry has.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Entry string `json:"entry,omitempty"`

	// Since leaves out earlier changes.
	// +optional
	Since *metav1.Time `json:"since,omitempty"`

	// Why asks for the present state of the name, and only its last change.
	// +optional
	Why bool `json:"why,omitempty"`
}

// LookupStatus is the answer, as far as the Lookup's namespace may know it.
// An object of another namespace has only its kind.
type LookupStatus struct {
	// Answered is set once the answer is complete.
	// +optional
	Answered bool `json:"answered,omitempty"`

	// Error is why there is no answer.
	// +optional
	Error string `json:"error,omitempty"`

	LookupHistory `json:",inline"`

	// Configs are those that bear on the name.
	// +optional
	Configs []LookupConfig `json:"configs,omitempty"`

	// Records are those at the name, and the sets that RecordGroups and the objects of sources have there.
	// +optional
	Records []LookupRecord `json:"records,omitempty"`
}

// LookupHistory is a part of the journal.
type LookupHistory struct {
	// Changes are in order, the oldest first.
	// +optional
	Changes []LookupChange `json:"changes,omitempty"`

	// From is how far back the journal of their zones reaches.
	// +optional
	From *metav1.MicroTime `json:"from,omitempty"`

	// Truncated is set if older changes did not fit.
	// +optional
	Truncated bool `json:"truncated,omitempty"`
}

// A LookupChange is a change with what its entry says.
type LookupChange struct {
	// Entry is the name of the JournalEntry.
	Entry string `json:"entry"`

	// Time is the entry's.
	Time metav1.MicroTime `json:"time"`

	// Zone is the zone's name.
	Zone string `json:"zone"`

	// ZoneDigest tells the zone from its namesakes.
	ZoneDigest string `json:"zoneDigest"`

	JournalChange `json:",inline"`

	// Withheld is set if a set was left out, since it is somebody else's.
	// +optional
	Withheld bool `json:"withheld,omitempty"`
}

// A LookupConfig is how a name stands with one provider config.
type LookupConfig struct {
	// Config names it.
	Config JournalObject `json:"config"`

	// Allowed is whether the namespace may have a Record at the name.
	Allowed bool `json:"allowed"`

	// Rule is the first access rule that allows it, such as spec.access[0].
	// +optional
	Rule string `json:"rule,omitempty"`

	// Zone is the config's zone for the name.
	// +optional
	Zone string `json:"zone,omitempty"`

	// Error is why the vendor could not be read.
	// +optional
	Error string `json:"error,omitempty"`

	// Sets are those that the vendor has at the name, and the delegation,
	// DNAME or wildcard elsewhere that decides the answer.
	// +optional
	Sets []LookupSet `json:"sets,omitempty"`
}

// A Holding says whose a set is.
//
// +kubebuilder:validation:Enum=Owned;Orphaned;Foreign;Unmarked
type Holding string

// Holdings.
const (
	// HoldingOwned is a set with the marker of a Record, a RecordGroup or an object of a source.
	HoldingOwned Holding = "Owned"
	// HoldingOrphaned is a set with the marker of an owner that is gone.
	HoldingOrphaned Holding = "Orphaned"
	// HoldingForeign is a set with the marker of another installation.
	HoldingForeign Holding = "Foreign"
	// HoldingUnmarked is a set without a marker.
	HoldingUnmarked Holding = "Unmarked"
)

// A LookupSet is a set at a vendor, or one owner's values of a shared set.
type LookupSet struct {
	// Name is its full name.
	Name string `json:"name"`

	// Type is the record type.
	Type string `json:"type"`

	// Content is absent if the namespace may not see it.
	// +optional
	Content *JournalSet `json:"content,omitempty"`

	// Holding is Owned, Orphaned, Foreign or Unmarked.
	Holding Holding `json:"holding"`

	// Owner is the object that holds it, or whose deletion is held.
	// +optional
	Owner *JournalObject `json:"owner,omitempty"`

	// DeletionHeld is set if the brake holds its deletion.
	// +optional
	DeletionHeld bool `json:"deletionHeld,omitempty"`
}

// A LookupRecord is a Record at a name, or one set or problem of a RecordGroup or of an object of a source.
type LookupRecord struct {
	// Record names it.
	Record JournalObject `json:"record"`

	// Config is the one that it uses.
	Config JournalObject `json:"config"`

	// Type is the record type that it asks for. It is empty for a problem that is about no one set.
	Type string `json:"type"`

	// Reason is that of its Ready condition. A group's set has its own. With Conflict, it waits for the name.
	// +optional
	Reason string `json:"reason,omitempty"`

	// Message is that of its Ready condition, or else of Synced. For a group's set, it starts with the set's place in the spec.
	// +optional
	Message string `json:"message,omitempty"`
}

// A Lookup is a question that frontage history, undo or why puts to the
// provider for a namespace. The provider removes it after a minute.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Namespaced,shortName=flookup
// +kubebuilder:printcolumn:name="ANSWERED",type=boolean,JSONPath=".status.answered"
// +kubebuilder:printcolumn:name="AGE",type=date,JSONPath=".metadata.creationTimestamp"
type Lookup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the question.
	Spec LookupSpec `json:"spec"`

	// Status is the answer.
	// +optional
	Status LookupStatus `json:"status,omitzero"`
}

// LookupList is a list of Lookups.
//
// +kubebuilder:object:root=true
type LookupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Lookup `json:"items"`
}
