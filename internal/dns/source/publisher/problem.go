package publisher

import (
	"strings"

	"github.com/frontage-io/frontage/internal/dns/source/endpoint"
	"github.com/frontage-io/frontage/internal/fault"
)

// A Problem is why an object does not get what it asks for. It names nothing of another namespace.
type Problem struct {
	Object *endpoint.Object
	// Name is "" if it is about the object as a whole.
	Name string
	Err  error
}

// recordWords are those of a Record's messages that mean nothing for other objects.
var recordWords = strings.NewReplacer("spec.forProvider.", "", "; to share the set, give each of its owners ownership: Values", "")

func (p Problem) Error() string {
	text := recordWords.Replace(p.Err.Error())
	if strings.Contains(text, p.Name) {
		return text
	}
	return p.Name + ": " + text
}

func (p Problem) Unwrap() error { return p.Err }

// ProblemsOf returns a set's problem for each object that wants it. Its message was written for the namespace of the first.
func (w Want) ProblemsOf(err error) (found []Problem) {
	for _, o := range w.By {
		p := Problem{o, w.Set.Name, err}
		if o.Ref.Namespace != w.Owner.Ref.Namespace && fault.ClassOf(err) != fault.ReadOnly {
			p.Err = fault.ClassOf(err).Errorf("%s is wanted in another namespace too, and cannot be published: ask the owner of the provider config", w.Set)
		}
		found = append(found, p)
	}
	return found
}
