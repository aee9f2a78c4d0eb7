package v1alpha1

import "strings"

// AnnotationChallengeFor marks a Record as an ACME challenge. Its value is the certificate's name, such as *.example.com.
const AnnotationChallengeFor = "frontage.m.crossplane.io/challenge-for"

// IsChallenge reports whether the Record has that mark, which counts only for TXT with ownership Values.
func (r *Record) IsChallenge() bool {
	p := &r.ForProvider
	return r.Annotations[AnnotationChallengeFor] != "" && p.Ownership == OwnsValues && strings.EqualFold(strings.TrimSpace(p.Type), "TXT")
}
