package tunnel

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/frontage-io/frontage/internal/clients/batch"
	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/fault"
)

// After a write the next waits gapPerChange for each change that it carried, up to maxGap, so that batches grow with the load.
const gapPerChange, maxGap = time.Second, 8 * time.Second

// A Store is where one tunnel's configuration is kept. It has no preconditions.
type Store struct {
	Read  func(context.Context) (config json.RawMessage, version int64, err error)
	Write func(context.Context, json.RawMessage) (version int64, err error)
	// Lock is held from the read before a write until the write has ended. All
	// Writers of a tunnel share it: there are two while a credential changes.
	Lock sync.Locker
}

// A Change edits a document, or fails and leaves it as it was.
type Change func(*Document) error

// A Writer keeps a copy of a tunnel's document, and merges the changes of many
// owners into few writes. It is safe for concurrent use.
type Writer struct {
	store  Store
	cached *cache.Value[version]
	queue  *batch.Queue[Change]
	// wrote is whether this round has tried to write. Only the queue's writer uses it.
	wrote bool
}

type version struct {
	Document
	number int64
}

// NewWriter returns a writer that has not read yet. Its writes outlive those who ask for them, and end with ctx.
func NewWriter(ctx context.Context, s Store) *Writer {
	w := &Writer{store: s, cached: cache.New(func(ctx context.Context, last version) (version, error) {
		raw, number, err := s.Read(ctx)
		// Keeping what was sent means that nothing the vendor drops or adds is seen as drift.
		if err != nil || number != 0 && number == last.number {
			return last, err
		}
		d, err := Parse(raw)
		d.Edits = last.Edits
		if !d.Equal(last.Document) || !reflect.DeepEqual(d.Access, last.Access) {
			d.Edits++
		}
		return version{d, number}, err
	})}
	w.queue = batch.New[Change](func() { w.write(ctx) })
	return w
}

// Read returns the document, which the caller must not change. It waits for a
// write that is under way, so that no owner counts on a rule that is being removed.
func (w *Writer) Read(ctx context.Context, maxAge time.Duration) (Document, error) {
	v, err := w.cached.Settled(ctx, maxAge)
	return v.Document, err
}

// Submit queues a tenant's change, and does not block. The change is made to the
// document as it is just before the write, and done is told the outcome.
func (w *Writer) Submit(tenant string, c Change, done func(error)) {
	w.queue.Submit(&batch.Job[Change]{Tenant: tenant, Work: c, Done: done})
}

// Apply is Submit for the tunnel's owner, which waits for the outcome.
func (w *Writer) Apply(c Change) error {
	return batch.Wait(func(done func(error)) { w.Submit("", c, done) })
}

// write is one round of the tunnel's one writer.
func (w *Writer) write(ctx context.Context) {
	jobs := w.queue.Take(MaxRules)
	w.wrote = false
	_ = w.send(ctx, jobs) // Each job has its outcome.
	if w.wrote {
		time.Sleep(min(time.Duration(len(jobs))*gapPerChange, maxGap))
	}
}

// send ends every job. It returns an error if nothing more should be sent for now.
func (w *Writer) send(ctx context.Context, jobs []*batch.Job[Change]) error {
	sent := false
	w.store.Lock.Lock()
	err := w.cached.Write(ctx, 0, func(v version) (version, error) {
		d := v.Clone()
		jobs = slices.DeleteFunc(slices.Clone(jobs), func(j *batch.Job[Change]) bool {
			err := j.Work(&d)
			if err != nil {
				j.Done(err)
			}
			return err != nil
		})
		d.Arrange()
		if len(jobs) == 0 || d.Equal(v.Document) {
			return v, nil
		}
		raw, err := d.Encode()
		if err != nil {
			return v, err
		}
		sent, w.wrote = true, true
		number, err := w.store.Write(ctx, raw)
		return version{d, number}, err
	})
	w.store.Lock.Unlock()
	rejected := sent && errors.Is(err, fault.Rejected)
	if rejected && len(jobs) > 1 {
		return batch.Halve(jobs, func(half []*batch.Job[Change]) error { return w.send(ctx, half) })
	}
	batch.Finish(jobs, err)
	if rejected {
		return nil
	}
	return err
}
