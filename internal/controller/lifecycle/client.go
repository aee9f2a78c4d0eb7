package lifecycle

import (
	"context"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"

	"github.com/frontage-io/frontage/internal/providerconfig"
)

// An Observer looks at what a kind has at its vendor.
//
// An error that is a refusal (see fault.Class) becomes Ready=False with that
// reason, and nothing is written. While the resource is being deleted, it
// means that nothing of ours is there. Any other error leaves Ready as it is, and is retried.
type Observer[T Managed] interface {
	// Observe fills status.atProvider, and makes no write.
	Observe(context.Context, *providerconfig.Connection, T) (Observation, error)
}

// A Writer makes the writes of a kind that has no queue, and waits for each.
type Writer[T Managed] interface {
	Create(context.Context, *providerconfig.Connection, T) error
	Update(context.Context, *providerconfig.Connection, T) error
	Delete(context.Context, *providerconfig.Connection, T) error
}

// An Observation is what an Observer found.
type Observation struct {
	// Exists is whether there is something to update or, during deletion, to delete.
	Exists bool
	// Adopting is whether it is not ours until updated.
	Adopting bool
	// Pending describes the write that is needed, and is "" if none is.
	Pending string
	// Values, if set, gives the old and new values of that write, for its event.
	Values string
	// Submit queues that write, for a kind without a Writer. It must not block.
	Submit func(done func(error))
	// SaveFirst is whether status.atProvider must be stored before Submit.
	SaveFirst bool
	// Relocate, if set, puts into a status where the write goes. Later passes start from that until a status
	// is stored, so that an edit which overtakes the write does not lose the place.
	Relocate func(Managed)

	// ExternalName, if known, is assigned unless the user has set one.
	ExternalName string
	// Unready, if set, is why it is not Ready, or why its deletion waits. Unlike
	// a refusal from Observe, it holds back no write.
	Unready error
	// Settling is whether it exists, and is not yet Ready for the first time.
	Settling bool
	// Progress, if set, is the message of a resource that is being created or is settling.
	// It stands for the updates on the way, which then make no events.
	Progress string
	// Busy is whether to make no write now.
	Busy bool
	// LookAgain, unless zero, is when to look again, within a second. It counts with an error too.
	LookAgain time.Time
	// Secrets go into the connection Secret.
	Secrets managed.ConnectionDetails
}
