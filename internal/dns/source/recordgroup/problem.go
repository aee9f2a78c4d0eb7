package recordgroup

import (
	"fmt"
	"strings"

	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/fault"
)

const (
	// recordFields starts the fields in the messages for a Record, which a set of a group gets too.
	recordFields = "spec.forProvider."
	fileField    = recordFields + "zoneFile"

	// inFile and removed stand for the index of a set that is in the zone file, and of one that has left the spec.
	inFile, removed = -1, -2
)

// A Place is where a set is in a spec.
type Place struct {
	// Record is its index among the records, if that is not negative.
	Record int32
	// Line is its line in the zone file, or 0.
	Line int32
}

// Field returns the path of the place, or "" if it has none.
func (p Place) Field() string {
	switch p.Record {
	case inFile:
		return fileField
	case removed:
		return ""
	}
	return fmt.Sprintf("%srecords[%d]", recordFields, p.Record)
}

func (p Place) String() string {
	if p.Line > 0 {
		return fmt.Sprintf("line %d of %s", p.Line, p.Field())
	}
	return p.Field()
}

// A Problem is why a set does not work, or a line cannot be read.
type Problem struct {
	Place
	// Name and Type are "" if they are not known.
	Name string
	Type dns.Type
	Err  error
}

// Error names the place and the set.
func (p Problem) Error() string {
	var parts []string
	text := strings.TrimPrefix(p.Err.Error(), fileField+": ")
	text = strings.ReplaceAll(strings.TrimPrefix(text, fmt.Sprintf("line %d: ", p.Line)), recordFields+"zoneFile", "zoneFile")
	for _, part := range []string{p.String(), strings.TrimSpace(p.Name + " " + string(p.Type)), strings.ReplaceAll(text, recordFields, "")} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, ": ")
}

func (p Problem) Unwrap() error { return p.Err }

// Status returns the problem as a status shows it.
func (p Problem) Status() dnsv1.Problem {
	return dnsv1.Problem{
		Name: fmt.Sprintf("%.253s", p.Name), Type: string(p.Type), Field: p.Field(), Line: p.Line,
		Reason: string(fault.ClassOf(p.Err)), Message: fmt.Sprintf("%.700s", p.Error()),
	}
}
