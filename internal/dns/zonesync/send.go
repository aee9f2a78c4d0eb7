package zonesync

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/frontage-io/frontage/internal/clients/batch"
	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/dns/plan"
	"github.com/frontage-io/frontage/internal/fault"
)

// maxStale is how often a change may fail to match the zone before that is its error.
const maxStale = 3

// send applies a batch, and ends or puts back each of its jobs. It returns an
// error if nothing more should be sent for now. The caller is the writer.
func (z *Zone) send(jobs []*job) error {
	stored, err := z.account.backend.Apply(z.manager.ctx, z.Info(), changesOf(jobs))
	z.committing.Wait()
	failures, ok := errors.AsType[backend.Failures](err)
	if !ok {
		return z.conclude(jobs, stored, err)
	}
	var made []*job
	var stop error
	for _, j := range jobs {
		if failure := failures[j.Work.change.Name]; failure != nil {
			stop = cmp.Or(stop, z.conclude([]*job{j}, nil, failure))
		} else {
			made = append(made, j)
		}
	}
	return cmp.Or(stop, z.conclude(made, stored, nil))
}

func changesOf(jobs []*job) []dns.Change {
	changes := make([]dns.Change, len(jobs))
	for i, j := range jobs {
		changes[i] = j.Work.change
	}
	return changes
}

// conclude is the rest of send, for jobs that have had one outcome.
func (z *Zone) conclude(jobs []*job, stored []dns.RRSet, err error) error {
	info, changes, class := z.Info(), changesOf(jobs), fault.ClassOf(err)
	if class == fault.Unavailable || class == fault.Stale || err != nil && !info.Capabilities.Atomic {
		// It may have been applied, or a part of it, or the snapshot is wrong.
		z.writeLock.epoch.Add(1)
		z.unsettled = time.Now().Add(info.Capabilities.Settle)
	}
	if class == fault.Unavailable || err != nil && !info.Capabilities.Atomic {
		z.noteOutcome(changes, Unconfirmed)
	}
	if transport.MayArriveLate(err) {
		z.noteLate(jobs)
	}
	switch {
	case err == nil:
		z.noteOutcome(changes, Made)
		z.committing.Go(func() { z.commit(jobs, stored) })
	case class == fault.Stale:
		// What we wrote there may be gone again, or the listing may have lagged.
		z.settling = slices.DeleteFunc(z.settling, func(o overwritten) bool {
			return slices.ContainsFunc(changes, func(c dns.Change) bool { return c.Name == o.name })
		})
		if len(jobs) > 1 && slices.ContainsFunc(jobs, func(j *job) bool { return j.Work.stale > 0 }) {
			// Reading again did not help, so one of them is to blame.
			return batch.Halve(jobs, z.send)
		}
		z.retry(jobs, err)
	case class == fault.Rejected && len(jobs) > 1:
		return batch.Halve(jobs, z.send)
	case class == fault.Rejected:
		z.reject(jobs[0].Work.planned, err)
		z.finish(jobs[0], err)
	case class == fault.Throttled && z.account.rationed():
		// Each further batch would cost a listing, only to be stopped here.
		z.rejected.throttle(err)
		fallthrough
	default:
		batch.Finish(jobs, err)
		return err
	}
	return nil
}

// finish ends a job whose change was sent, unless it has another to try.
func (z *Zone) finish(j *job, err error) {
	if j.Work.retriesWithin(err) {
		z.queue.PutBack(j)
	} else {
		j.Done(err)
	}
}

// sendRound sends one batch after the other, which is one change for a backend that takes no more.
// Once each tenant has had a turn, it gives way to those that have none.
func (z *Zone) sendRound(jobs []*job) error {
	defer z.committing.Wait()
	caps, served := z.Info().Capabilities, map[string]bool{}
	for len(jobs) > 0 && (!served[jobs[0].Tenant] || !z.yield(jobs)) {
		n := 1
		for room := caps.BatchSize - jobs[0].Work.change.Size(); caps.TakesBatches() && n < len(jobs); n++ {
			if room -= jobs[n].Work.change.Size(); room < 0 {
				break
			}
		}
		for _, j := range jobs[:n] {
			served[j.Tenant] = true
		}
		if err := z.send(jobs[:n]); err != nil {
			batch.Finish(jobs[n:], err)
			return err
		}
		jobs = jobs[n:]
	}
	return nil
}

// retry has jobs planned again, against a fresh listing.
func (z *Zone) retry(jobs []*job, err error) {
	for _, j := range jobs {
		j.Work.stale++
		switch w := j.Work; {
		case z.account.rationed() && len(jobs) == 1 && (w.stale >= maxStale || z.rejected.repeats(request(w.planned))):
			z.reject(w.planned, err)
			j.Done(err)
		case w.stale >= maxStale:
			j.Done(err)
		default:
			z.queue.Submit(j)
		}
	}
	z.hurried = true
}

// commit puts a batch into the snapshot, as the vendor stored it.
func (z *Zone) commit(jobs []*job, stored []dns.RRSet) {
	byName := make(map[string]*dns.RRSet, len(stored))
	for i := range stored {
		byName[stored[i].Name] = &stored[i]
	}
	var changed []string
	z.mu.Lock()
	if epoch := z.writeLock.epoch.Add(1); z.epoch == epoch-1 {
		z.epoch = epoch
	}
	for _, j := range jobs {
		c := j.Work.change
		before := z.snapshot.At(c.Name)
		z.snapshot.Apply(dns.Change{Name: c.Name, Old: c.Old, New: byName[c.Name]})
		for _, s := range c.Siblings {
			z.snapshot.Apply(dns.Change{Name: c.Name, Old: []dns.RRSet{s.Old}, New: &s.New})
		}
		if !slices.EqualFunc(before, z.snapshot.At(c.Name), dns.RRSet.Equal) {
			changed = append(changed, z.snapshot.Affected(c.Name, before)...)
		}
		z.notePart(j.Work.planned, before)
		if settle := z.info.Capabilities.Settle; settle > 0 {
			z.settling = append(z.settling, overwritten{c.Name, before, time.Now().Add(settle)})
		}
	}
	z.mu.Unlock()
	z.wake(changed)
	for _, j := range jobs {
		z.advance(j)
	}
}

// advance ends a job whose change was made, or queues it for its next step.
func (z *Zone) advance(j *job) {
	w := &j.Work
	next, _ := w.replan(z.snapshot) // Its owner learns of a refusal when it looks again.
	if repeats(next, w.planned) {
		// A vendor that stores something else than it was sent would be written forever.
		err := fault.Rejected.Errorf("%s stored something else than it was sent: make the spec match status.atProvider", z.Info().Capabilities.Backend)
		z.reject(next, err)
		z.finish(j, err)
		return
	}
	if !z.rejected.remembersNone() {
		key, _ := request(w.planned)
		z.rejected.forget(key)
	}
	w.steps++
	if next.Empty() || w.steps == plan.MaxSteps {
		j.Done(nil)
	} else {
		z.queue.Submit(j)
	}
}

// repeats reports whether a change would do again what another has just done.
func repeats(next, made dns.Change) bool {
	again := func(s dns.RRSet) bool { return slices.ContainsFunc(made.Old, s.SameKey) }
	return next.Name == made.Name && (next.New != nil && made.New != nil && next.New.SameKey(*made.New) || slices.ContainsFunc(next.Old, again))
}

// request returns what a change asks of the vendor, and a key that no other resource's change has.
func request(c dns.Change) (key string, s dns.RRSet) {
	if c.New != nil {
		return fmt.Sprint("write ", c.New, " ", c.New.Marker), *c.New
	}
	return fmt.Sprint("delete ", c.Old[0], " ", c.Old[0].Marker), c.Old[0]
}

// reject holds a change back where calls are metered.
func (z *Zone) reject(c dns.Change, err error) {
	if z.Info().Capabilities.BatchEvery > 0 {
		key, s := request(c)
		z.rejected.add(key, s, err, z.account.retries)
	}
}

func (z *Zone) rejectedBefore(c dns.Change) error {
	if c.Empty() || z.rejected.remembersNone() {
		return nil
	}
	return z.rejected.held(request(c))
}

// Refused returns the error for which a plan's change is held back, going by the snapshot. It makes no call.
func (z *Zone) Refused(plan Plan) error {
	z.mu.RLock()
	defer z.mu.RUnlock()
	if z.snapshot == nil || z.rejected.holdsNone() {
		return nil
	}
	if c, err := plan(z.snapshot); err == nil {
		return z.rejectedBefore(c)
	}
	return nil
}
