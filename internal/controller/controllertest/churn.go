package controllertest

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/frontage-io/frontage/internal/controller/lifecycle"
)

var (
	firstSeed = flag.Uint64("first-seed", 0, "the first history that each random search tries")
	seedCount = flag.Uint64("seeds", 0, "how many histories each random search tries, in place of its own number")
)

// Seeds returns those of a random search: the usual number of them, unless flags ask for others.
func Seeds(usual uint64) (seeds []uint64) {
	if *seedCount > 0 {
		usual = *seedCount
	}
	for i := range usual {
		seeds = append(seeds, *firstSeed+i)
	}
	return seeds
}

// OneOf picks at random.
func OneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// AnyPause returns a time between two steps of a random search.
func AnyPause(random *rand.Rand) time.Duration {
	return OneOf(random, 10*time.Millisecond, 100*time.Millisecond, time.Second, 2*time.Second, 4*time.Second, 15*time.Second)
}

// AnyLag returns a lag of the cache for a random search.
func AnyLag(random *rand.Rand) time.Duration {
	return OneOf(random, 0, 20*time.Millisecond, 300*time.Millisecond, 2*time.Second)
}

// Note adds a line to the history that a failed test prints.
func (r Rig) Note(format string, args ...any) {
	r.Helper()
	r.Logf(time.Now().Format("15:04:05.0 ")+format, args...)
}

// Problem returns the first of Synced and Ready that is not True, or "".
func Problem(o Conditioned) string {
	for _, t := range []xpv2.ConditionType{xpv2.TypeSynced, xpv2.TypeReady} {
		if c := o.GetCondition(t); c.Status != corev1.ConditionTrue {
			return string(c.Reason) + ": " + c.Message
		}
	}
	return ""
}

// A Part is a resource in the namespace "team" that a Churn creates, edits and deletes.
type Part struct {
	Name string
	// Empty is an object of its kind, which is never changed.
	Empty lifecycle.Managed
	// Fields are those of its first forProvider, and each of Edits changes some.
	Fields string
	Edits  []string

	// Object is as it was read last, and nil before it is created.
	Object lifecycle.Managed
}

// A Churn changes resources at random, faster than their cloud follows.
type Churn struct {
	CloudRig
	Random *rand.Rand
	Parts  []*Part
	// CloudWrites counts the writes that the simulator has had.
	CloudWrites func() int
}

func (c *Churn) hurried() Rig { return c.Pausing(AnyPause(c.Random)) }

// Part returns the part with a name.
func (c *Churn) Part(name string) *Part {
	return c.Parts[slices.IndexFunc(c.Parts, func(p *Part) bool { return p.Name == name })]
}

// Shuffled returns the parts in any order.
func (c *Churn) Shuffled() []*Part {
	all := slices.Clone(c.Parts)
	c.Random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// Has reads a part again, and reports whether it is there.
func (c *Churn) Has(p *Part) bool { return p.Object != nil && c.Exists(p.Object) }

// Leaving reports whether a part is being deleted.
func (c *Churn) Leaving(p *Part) bool { return c.Has(p) && meta.WasDeleted(p.Object) }

// Add creates a part, unless it is there.
func (c *Churn) Add(p *Part) {
	if !c.Has(p) {
		c.create(p, "{"+p.Fields+"}")
	}
}

func (c *Churn) create(p *Part, forProvider string) {
	c.Note("%s is created", p.Name)
	p.Object = p.Empty.DeepCopyObject().(lifecycle.Managed)
	c.hurried().Managed(p.Object, "team/"+p.Name, "forProvider: "+forProvider)
}

// Edit changes the forProvider of a part that is there.
func (c *Churn) Edit(p *Part, fields string) {
	if c.Has(p) {
		c.Note("%s gets %s", p.Name, fields)
		c.hurried().Patch(p.Object, "spec: {forProvider: {"+fields+"}}")
	}
}

// Remove deletes a part, unless that has been done.
func (c *Churn) Remove(p *Part) {
	if c.Has(p) && !meta.WasDeleted(p.Object) {
		c.Note("%s is deleted", p.Name)
		c.hurried().Delete(p.Object)
	}
}

// Step creates, edits or deletes any part.
func (c *Churn) Step() {
	switch p := OneOf(c.Random, c.Parts...); {
	case !c.Has(p):
		c.Add(p)
	case c.Random.IntN(3) == 0:
		c.Remove(p)
	default:
		c.Edit(p, OneOf(c.Random, p.Edits...))
	}
}

// RemoveAll deletes the parts in any order, each after a call of disturb, and waits until they are gone.
func (c *Churn) RemoveAll(disturb func()) {
	c.Helper()
	for _, p := range c.Shuffled() {
		disturb()
		c.Remove(p)
	}
	c.Await("all to be gone", c.Leaving)
}

// WritesNothing checks that the cloud gets no write while a function runs.
func (c *Churn) WritesNothing(what string, run func()) {
	c.Helper()
	before := c.CloudWrites()
	run()
	Equal(c.Rig, what, 0, c.CloudWrites()-before)
}

// Rebuild loses all resources, and applies their specs again in any order, as from Git. They must become Ready without a write.
func (c *Churn) Rebuild() {
	c.Helper()
	c.WritesNothing("the writes of a rebuilt cluster", c.rebuild)
}

func (c *Churn) rebuild() {
	c.Note("the cluster is rebuilt")
	parts := slices.DeleteFunc(c.Shuffled(), func(p *Part) bool { return !c.Has(p) })
	c.restartAfter(func() {
		for _, p := range parts {
			c.Pausing(0).Patch(p.Object, "metadata: {finalizers: null}")
			c.Pausing(0).Delete(p.Object)
		}
	})
	for _, p := range parts {
		fields, err := json.Marshal(reflect.ValueOf(p.Object).Elem().FieldByName("ForProvider").Interface())
		c.must(err)
		c.create(p, string(fields))
	}
	c.Await("all to be Ready again", Unhealthy)
}

// Await waits until no part that is there is late, and ends the test if that takes half an hour.
func (c *Churn) Await(what string, late func(*Part) bool) {
	c.Helper()
	c.Note("waiting for %s", what)
	var problems []string
	for range 30 {
		c.Wait(Poll)
		problems = nil
		for _, p := range c.Parts {
			if c.Has(p) && late(p) {
				problems = append(problems, fmt.Sprint(p.Name, ": ", Problem(p.Object)))
			}
		}
		if problems == nil {
			return
		}
	}
	c.Fatalf("waited in vain for %s:\n%s", what, strings.Join(problems, "\n"))
}

// Unhealthy reports whether a part has a Problem.
func Unhealthy(p *Part) bool { return Problem(p.Object) != "" }
