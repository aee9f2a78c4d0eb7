package v1alpha1

import "strings"

const (
	// LabelChallenge marks a Record as an ACME challenge, and has the UID of cert-manager's Challenge.
	// An admission policy in cluster/protection.yaml keeps tenants from setting it.
	LabelChallenge = "frontage.m.crossplane.io/challenge"
	// AnnotationChallengeFor has the certificate's name, such as *.example.com.
	AnnotationChallengeFor = "frontage.m.crossplane.io/challenge-for"
)

// IsChallenge reports whether the Record has that label, which counts only for TXT with ownership Values.
func (r *Record) IsChallenge() bool {
	p := &r.ForProvider
	return r.Labels[LabelChallenge] != "" && p.Ownership == OwnsValues && strings.EqualFold(strings.TrimSpace(p.Type), "TXT")
}
