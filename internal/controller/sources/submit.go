package sources

import (
	"time"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/zonesync"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/providerconfig"
)

// Rejection returns why the vendor has refused the last write of a set for a config's sources, or nil.
func (c *Controller) Rejection(config providerconfig.Ref, zone string, set dns.RRSet) (err error) {
	c.with(item{config, zone}, func(_ *configState, z *zoneState) {
		for w, r := range z.rejected[set.Name] {
			if w.Type == set.Type && w.ID == set.ID {
				err = r.Err
			}
		}
	})
	return err
}

// submit queues a request unless that has been done, or returns why its vendor has refused it.
func (c *Controller) submit(it item, zone *zonesync.Zone, q zonesync.Request) (refusal error) {
	send := false
	c.with(it, func(_ *configState, z *zoneState) {
		_, queued := z.queued[q]
		held := z.rejected[q.Name][write{q, zone}]
		refusal = held.Err
		if send = !queued && !held.Holds(); send {
			z.queued[q] = struct{}{}
		}
	})
	if send {
		zone.SubmitAll([]zonesync.Request{q}, func(q zonesync.Request, err error) {
			c.with(it, func(_ *configState, z *zoneState) { c.ended(it, z, write{q, zone}, err) })
		})
	}
	return refusal
}

// ended has a name looked at again after its write: at once, or later if the vendor has failed. It needs the lock.
func (c *Controller) ended(it item, z *zoneState, w write, err error) {
	delete(z.queued, w.Request)
	switch class := fault.ClassOf(err); {
	case err == nil, class == fault.DeletionHeld:
		z.failures = 0
		delete(z.rejected[w.Name], w)
	case class == fault.Rejected, class == fault.Stale:
		if z.rejected[w.Name] == nil {
			z.rejected[w.Name] = map[write]zonesync.Rejection{}
		}
		z.rejected[w.Name][w] = z.rejected[w.Name][w].Again(err, c.env.PollInterval)
	default:
		c.retryLater(it, z, w.Name, err)
		return
	}
	c.lookAgain(it, z, w.Name)
}

func (c *Controller) retryLater(it item, z *zoneState, name string, err error) {
	z.failed = append(z.failed, name)
	if len(z.failed) > 1 {
		return
	}
	wait := min(100*time.Millisecond<<min(z.failures, 10), time.Minute)
	z.failures++
	time.AfterFunc(max(wait, time.Until(fault.RetryAt(err))), func() {
		c.with(it, func(_ *configState, z *zoneState) {
			z.look(z.failed...)
			z.failed = nil
		})
		c.queue.Add(it)
	})
}
