package inventory

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
)

const (
	kustomization, helmRelease = "Kustomization", "HelmRelease"
	maxMessage                 = 1024
	notApplied                 = "it has not applied the commit yet"
)

var (
	// volatile matches what differs between two attempts with one outcome: times,
	// durations, temporary folders and local ports.
	volatile = regexp.MustCompile(`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[\d.]*(Z|[+-]\d\d:?\d\d)?|` +
		`( after| in| took) (\d+(\.\d+)?(ns|µs|ms|s|m|h))+\b|(/tmp/[a-zA-Z-]+)\d+|:\d+(->)`)
	password = regexp.MustCompile(`(://)[^\s/@]+@|\?[^\s'"]*=[^\s'"]*`)
)

// A reading is what one of Flux's or Argo CD's objects says.
type reading struct {
	// result is "" if it says nothing.
	result  v1.Result
	message string
}

// A part is an object that counts toward another's report.
type part struct {
	kind, name string
	reading
}

// family returns the roots and all that they applied, to any depth. That may go round in a circle.
func family[T comparable](children func(T) []T, roots ...T) map[T]bool {
	found := map[T]bool{}
	for left := slices.Clone(roots); len(left) > 0; left = left[1:] {
		if next := left[0]; !found[next] {
			found[next], left = true, append(left, children(next)...)
		}
	}
	return found
}

// worst sums up the parts that have the worst result, unless that is success.
func worst(parts []part) reading {
	for _, result := range []v1.Result{v1.Failure, v1.InProgress, v1.Suspended} {
		found := slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return p.result != result })
		if len(found) == 0 {
			continue
		}
		slices.SortFunc(found, func(a, b part) int { // Parts come in any order.
			return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.name, b.name), cmp.Compare(a.message, b.message))
		})
		var text strings.Builder
		for i := 0; i < len(found) && text.Len() < 8*maxMessage; i++ {
			text.WriteString(strings.TrimSuffix("; "+found[i].kind+" "+found[i].name+": "+found[i].message, ": "))
		}
		return reading{result, strings.TrimPrefix(text.String(), "; ")}
	}
	return reading{}
}

// with returns the outcome of an object, given the worst of what it applied and what else it depends on.
// Without wait, a Kustomization is Ready as soon as it has applied its children.
func (r reading) with(below reading, dependencies ...reading) reading {
	switch {
	case r.result == v1.Suspended:
		return reading{result: v1.Suspended} // Its message is from before.
	case below.result == v1.Failure:
		return below // With wait, its own message says only that a health check failed.
	default:
		return r.worsen(below).worsen(dependencies...)
	}
}

// worsen returns the reading that matters most, and of equals the first.
func (r reading) worsen(others ...reading) reading {
	order := []v1.Result{v1.Success, v1.Suspended, v1.InProgress, v1.Failure}
	for _, other := range others {
		if slices.Index(order, other.result) > slices.Index(order, r.result) {
			r = other
		}
	}
	return r
}

// steady makes the message the same while the outcome is, as each new one costs a write.
func steady(d v1.Deployment) v1.Deployment {
	if d.Status == v1.Success {
		d.StatusMessage = ""
	}
	text := volatile.ReplaceAllString(password.ReplaceAllString(d.StatusMessage, "$1"), "${2}${6}…${7}")
	d.StatusMessage = fmt.Sprintf("%.*s", maxMessage, strings.Join(strings.Fields(text), " "))
	return d
}
