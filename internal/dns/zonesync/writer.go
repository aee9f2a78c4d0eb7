package zonesync

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/frontage-io/frontage/internal/clients/batch"
	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/brake"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

const (
	// batchBurst is how many lone writes may follow each other closely.
	batchBurst = 12
	// eagerBatches is how many of them are sent at once, without waiting for more changes.
	eagerBatches = 2
	// batchDelay is how long the others wait.
	batchDelay = 150 * time.Millisecond
	// A round has room for minRound records where it needs no listing, and for at most maxRound.
	minRound, maxRound = 2000, 11000
)

// A Plan returns the change to make, given the zone as it is just before the
// write. It may be called more than once, and must neither block nor call the zone.
type Plan func(*dns.Snapshot) (dns.Change, error)

type job = batch.Job[work]

// work is a request, and how far the writer has got with it.
type work struct {
	Request
	// fixed, if set, is the plan of a job that has no source.
	fixed Plan

	// change is the one in the batch, as the vendor gets it, and replan returns what is left to do after it.
	change dns.Change
	replan Plan
	// planned is that change in terms of its owner's part.
	planned dns.Change
	// edits are that change as the journal has it.
	edits []Edit
	// steps counts its changes that were made, and stale the times that its batch did not match the zone.
	steps, stale int
	// heir is who the change hands a set to, if anybody, and keepInNamespace whether one of another namespace was refused.
	heir            ownership.Ref
	keepInNamespace bool
	// cleared is whether the brake has let its deletion through.
	cleared bool
}

func newJob(r Request, done func(error)) *job {
	return &job{Tenant: r.Owner.Namespace, Work: work{Request: r}, Done: done}
}

// Submit queues a request, and does not block. Done is told once its changes
// are in the snapshot, or have failed. Namespaces take turns.
func (z *Zone) Submit(r Request, done func(error)) {
	if r.Brake.On() {
		z.park(newJob(r, done))
	} else {
		z.submit(newJob(r, done))
	}
}

// SubmitAll is Submit for an owner of many sets. They enter the queue together, so that one round that fails ends them all.
// A withdrawal waits for the zone to be quiet even without a brake, so that its successor is seen.
func (z *Zone) SubmitAll(requests []Request, done func(Request, error)) {
	var now []*job
	for _, r := range requests {
		j := newJob(r, func(err error) { done(r, err) })
		if r.Brake.On() || r.Intent == plan.Withdraw {
			z.park(j)
		} else {
			now = append(now, j)
		}
	}
	z.submit(now...)
}

// Write is Submit for a change at a name that no source has, such as a zone's
// own marker. It waits for the outcome. A change that has not left when ctx ends is not made.
func (z *Zone) Write(ctx context.Context, tenant, name string, fixed Plan) error {
	unlessLate := func(s *dns.Snapshot) (dns.Change, error) {
		if ctx.Err() != nil {
			return dns.Change{}, fault.Unavailable.Errorf("the change waited too long for the vendor, and was withdrawn: %w", ctx.Err())
		}
		return fixed(s)
	}
	return batch.Wait(func(done func(error)) {
		z.submit(&job{Tenant: tenant, Work: work{Request: Request{Set: brake.Set{Name: name}}, fixed: unlessLate}, Done: done})
	})
}

func (z *Zone) submit(jobs ...*job) { z.queue.Submit(slices.DeleteFunc(jobs, z.endIfRefused)...) }

// endIfRefused ends a job whose change is held back, since that is not worth a listing either.
func (z *Zone) endIfRefused(j *job) bool {
	if z.rejected.holdsNone() {
		return false
	}
	next := pull(z.finder(), []*job{j})
	err := z.Refused(func(s *dns.Snapshot) (dns.Change, error) { return next(s)[0].change, nil })
	if err == nil || j.Work.retriesWithin(err) {
		return false
	}
	j.Done(err)
	return true
}

// retriesWithin reports whether a refused change is to be planned again without
// its heir. The vendor may have refused that one's set, and another namespace must hold up nothing.
func (w *work) retriesWithin(err error) bool {
	toStranger := w.heir != ownership.Ref{} && w.heir.Namespace != w.Owner.Namespace
	if !toStranger || fault.ClassOf(err) != fault.Rejected {
		return false
	}
	w.heir, w.keepInNamespace = ownership.Ref{}, true
	return true
}

// write is one round of the zone's one writer.
func (z *Zone) write() {
	ctx, caps := z.manager.ctx, z.Info().Capabilities
	z.awaitBatch(ctx, caps)
	err := z.exclusively(ctx, func() error {
		maxAge := time.Duration(0)
		if caps.Conditional {
			maxAge = cache.AnyAge
		}
		if err := z.refresh(ctx, maxAge); err != nil {
			return err
		}
		if jobs := z.plan(z.roundSize(caps)); len(jobs) > 0 {
			z.abandon(jobs, z.sendRecorded(ctx, jobs))
		}
		return nil
	})
	if err != nil {
		batch.Finish(z.queue.Take(math.MaxInt), err)
	}
}

// roundSize returns how many records are written after one look at the zone, and with one entry in the journal.
// Where that look is a listing, a round grows with the zone, so that filling one does not list it over and over.
func (z *Zone) roundSize(caps backend.Capabilities) int {
	size := z.snapshot.Len() / 2
	switch {
	case !caps.Atomic:
		size = 0
	case caps.Conditional:
		size = minRound
	}
	return max(min(size, maxRound)/caps.BatchSize, 1) * caps.BatchSize
}

// abandon ends the other jobs of the owners whose round has failed, since each further round would fail alike.
func (z *Zone) abandon(failed []*job, err error) {
	if err == nil {
		return
	}
	owners := map[ownership.Ref]bool{}
	for _, j := range failed {
		owners[j.Work.Owner] = j.Work.fixed == nil
	}
	batch.Finish(z.queue.Remove(func(j *job) bool { return owners[j.Work.Owner] }), err)
}

// awaitBatch waits for a fuller batch while writes keep coming. Each costs an entry in the journal, and a call that may be metered.
func (z *Zone) awaitBatch(ctx context.Context, caps backend.Capabilities) {
	switch {
	case z.hurried:
	case caps.BatchEvery == 0:
		if z.pace.Tokens() < 1 {
			z.queue.Await(ctx, batchDelay, caps.BatchSize)
		}
	case z.pace.Tokens() < batchBurst-eagerBatches+1:
		z.queue.Await(ctx, batchDelay, caps.BatchSize)
		if z.queue.Len() > 1 || z.pace.Tokens() < 1 {
			z.queue.Await(ctx, time.Until(z.lastBatch.Add(caps.BatchEvery)), caps.BatchSize)
		}
	}
	z.pace.Allow()
	z.lastBatch, z.hurried = time.Now(), false
}

// plan takes jobs from the queue, and returns those whose changes fill a round
// of some room, each at another name. Jobs that need no write end here.
func (z *Zone) plan(room int) (planned []*job) {
	var later []*job
	changed, find := map[string]bool{}, z.finder()
	for _, group := range byName(z.queue.Take(room)) {
		if room <= 0 {
			later = append(later, group...)
			continue
		}
		for i, next := range pull(find, group)(z.snapshot) {
			j := group[i]
			j.Work.change, j.Work.planned, j.Work.edits = z.snapshot.Whole(next.change), next.change, next.edits
			if next.err == nil && !next.behind {
				next.err = cmp.Or(z.rejectedBefore(next.change), z.keepsLateMarked(j.Work.change))
			}
			switch size := j.Work.change.Size(); {
			case j.Work.retriesWithin(next.err), next.behind, changed[next.change.Name] && next.err == nil:
				later = append(later, j)
			case next.err != nil || next.change.Empty():
				j.Done(next.err)
			case j.Work.Brake.On() && !j.Work.cleared && len(next.deletes) > 0:
				z.park(j) // It was a handover when the brake saw it.
			case size > room && len(planned) > 0:
				later, room = append(later, j), 0
			default:
				planned, changed[next.change.Name], room = append(planned, j), true, room-size
			}
		}
	}
	z.queue.PutBack(later...)
	z.hurried = room <= 0 && len(later) > 0
	return planned
}

// byName groups jobs by their name, in the order of each group's first. One without a source stands alone.
func byName(jobs []*job) (groups [][]*job) {
	index := map[string]int{}
	for _, j := range jobs {
		i, ok := index[j.Work.Name]
		if ok && j.Work.fixed == nil {
			groups[i] = append(groups[i], j)
			continue
		}
		if j.Work.fixed == nil {
			index[j.Work.Name] = len(groups)
		}
		groups = append(groups, []*job{j})
	}
	return groups
}

// yield puts the rest of a batch back, if a tenant waits that has no part in it.
func (z *Zone) yield(rest []*job) bool {
	leftOut := func(tenant string) bool {
		return !slices.ContainsFunc(rest, func(j *job) bool { return j.Tenant == tenant })
	}
	if !slices.ContainsFunc(z.queue.Tenants(), leftOut) {
		return false
	}
	z.queue.PutBack(rest...)
	z.hurried = true
	return true
}
