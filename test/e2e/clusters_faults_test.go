package e2e

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/frontage-io/frontage/apis/common"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
	"github.com/frontage-io/frontage/test/harness"
)

const (
	// sharedNames is how many names both installations write to. The first has madeByHand too.
	sharedNames = 3
	madeByHand  = "192.0.2.200"
	// sharedValues is how many values the Records choose from. With so few, many are wanted by both.
	sharedValues = 5
)

// In each round, most Records of both installations change at once, and in every other one a provider is killed.
// The seed fixes what is done. What the providers are doing at that moment still varies.
func TestFaultsOfTwoClusters(t *testing.T) {
	t.Parallel()
	t.Logf("seed %d, %d rounds", *seed, *rounds)
	tm, random := newTeam(t), rand.New(rand.NewPCG(*seed, 0))
	namespaces := []string{"shop", "web"}
	both := tm.startInstallations(namespaces...)
	var zones []*sharedZone
	for _, kind := range ownServers {
		zones = append(zones, shareZone(tm.startServer(kind, "example.com"), both, namespaces))
	}

	for i := 0; i < *rounds && !t.Failed(); i++ {
		var g errgroup.Group
		for _, z := range zones {
			for _, m := range z.planRound(random) {
				t.Logf("round %d: %s: %s: %v becomes %v", i, z.kind, m.stake, m.from, m.to)
				g.Go(func() error { return z.play(m) })
			}
		}
		if i%2 == 1 {
			victim := both[(i/2+int(*seed%2))%2]
			time.Sleep(time.Duration(random.IntN(800)) * time.Millisecond)
			t.Logf("round %d: %s is killed", i, victim.ownerID)
			victim.Provider.Kill()
		}
		tm.must(g.Wait())
		for _, z := range zones {
			z.endGrace()
		}
	}

	for _, z := range zones {
		z.converge()
	}
	for _, z := range zones {
		z.stopWatching() // Its queries would count as polls.
	}
	before := make([]int, len(zones))
	for i, z := range zones {
		before[i] = z.requests().Writes
	}
	for _, z := range zones {
		z.awaitPolls(3)
	}
	for i, z := range zones {
		tm.equal("writes to "+z.kind+" at rest", before[i], z.requests().Writes)
		z.converge()
	}
}

// A sharedZone has the Records of two installations in one zone.
type sharedZone struct {
	*server
	stakes       []*stake
	stopWatching func()
	// mu guards the stakes' owed and excused.
	mu sync.Mutex
}

// A stake is one namespace's Record at one name, in one installation.
type stake struct {
	in              installation
	namespace, name string
	// values are those of its spec, or nil if it does not exist.
	values []string
	// owed are those of them that it has had published, and excused those that may be missing even so.
	owed, excused []string
}

func (s *stake) String() string { return s.in.ownerID + " " + s.namespace + "/" + s.name }

// A move creates, edits or deletes a Record, after a delay.
type move struct {
	stake    *stake
	from, to []string
	delay    time.Duration
}

func without(values, others []string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(v string) bool { return slices.Contains(others, v) })
}

func shareZone(s *server, both [2]installation, namespaces []string) *sharedZone {
	z := &sharedZone{server: s}
	s.add(z.name(0), "A", madeByHand)
	for i, in := range both {
		in.configure(s.kind, s, noBrake+", shareWith: ["+both[1-i].ownerID+"]")
		for _, ns := range namespaces {
			for n := range sharedNames {
				z.stakes = append(z.stakes, &stake{in: in, namespace: ns, name: z.name(n)})
			}
		}
	}
	z.stopWatching = s.watch(z.checkOwed)
	return z
}

func (z *sharedZone) name(n int) string { return fmt.Sprintf("n%d.%s", n, z.zone) }

func (z *sharedZone) checkOwed() error {
	z.mu.Lock()
	defer z.mu.Unlock()
	var lost []error
	for n := range sharedNames {
		got, err := z.lookup(z.name(n), "A")
		if err != nil {
			return err
		}
		if n == 0 && !slices.Contains(got, madeByHand) {
			lost = append(lost, fmt.Errorf("%s has %v, without the value made by hand", z.name(n), got))
		}
		for _, s := range z.stakes {
			if missing := without(without(s.owed, s.excused), got); s.name == z.name(n) && len(missing) > 0 {
				lost = append(lost, fmt.Errorf("%s has %v, without %v of %s", s.name, got, missing, s))
			}
		}
	}
	return errors.Join(lost...)
}

func (z *sharedZone) planRound(random *rand.Rand) (moves []move) {
	for _, s := range z.stakes {
		m := move{stake: s, from: s.values, delay: time.Duration(random.IntN(400)) * time.Millisecond}
		for _, i := range random.Perm(sharedValues)[:1+random.IntN(2)] {
			m.to = append(m.to, fmt.Sprint("192.0.2.", 1+i))
		}
		slices.Sort(m.to)
		switch random.IntN(4) {
		case 0:
			m.to = m.from
		case 1:
			m.to = nil
		}
		if !slices.Equal(m.from, m.to) {
			moves, s.values = append(moves, m), m.to
		}
	}
	if z.kind == "cloudflare" {
		z.excuse(moves)
	}
	return moves
}

// excuse notes each value that one installation begins to want just as the other gives it up. Without preconditions, the two writes can cross.
func (z *sharedZone) excuse(moves []move) {
	z.mu.Lock()
	defer z.mu.Unlock()
	for _, ours := range moves {
		for _, theirs := range moves {
			if theirs.stake.name == ours.stake.name && theirs.stake.in.ownerID != ours.stake.in.ownerID {
				begun := without(ours.to, ours.from)
				ours.stake.excused = append(ours.stake.excused, without(begun, without(begun, without(theirs.from, theirs.to)))...)
			}
		}
	}
}

// endGrace returns once the excused values are owed again: when each provider has polled, read again to write, and polled once more.
func (z *sharedZone) endGrace() {
	if !slices.ContainsFunc(z.stakes, func(s *stake) bool { return len(s.excused) > 0 }) {
		return
	}
	z.awaitListings(3)
	z.mu.Lock()
	defer z.mu.Unlock()
	for _, s := range z.stakes {
		s.excused = nil
	}
}

func (z *sharedZone) awaitListings(n int64) {
	before := [2]int64{z.listingsOf(ownerIDs[0]).Load(), z.listingsOf(ownerIDs[1]).Load()}
	for i, id := range ownerIDs {
		z.eventually(func() error {
			if got := z.listingsOf(id).Load() - before[i]; got < n {
				return fmt.Errorf("%s has listed the zone %d times; want %d", id, got, n)
			}
			return nil
		})
	}
}

// awaitPolls lets both providers poll. BIND does not tell whose its reads are.
func (z *sharedZone) awaitPolls(n int) {
	if z.kind == "cloudflare" {
		z.awaitListings(int64(n))
		return
	}
	before := z.requests().Reads
	z.eventually(func() error {
		if got := z.requests().Reads - before; got < len(ownerIDs)*n {
			return fmt.Errorf("%d reads; want those of %d polls of each provider", got, n)
		}
		return nil
	})
}

func (z *sharedZone) owe(s *stake, values []string) {
	z.mu.Lock()
	defer z.mu.Unlock()
	s.owed = values
}

func (z *sharedZone) recordOf(s *stake) *dnsv1.Record {
	r := harness.NewRecord(s.namespace, z.kind+"."+s.name, z.kind, s.name, s.values...)
	r.ForProvider.Ownership, r.ForProvider.Adopt = dnsv1.OwnsValues, common.AdoptIfIdentical
	return r
}

// play makes a move, and waits until the Record says that it is done.
func (z *sharedZone) play(m move) error {
	time.Sleep(m.delay)
	ctx, s, r := z.Context(), m.stake, z.recordOf(m.stake)
	z.owe(s, without(m.from, without(m.from, m.to)))
	var err error
	switch {
	case m.from == nil:
		err = s.in.Kube.Create(ctx, r)
	case m.to == nil:
		err = s.in.Kube.Delete(ctx, r)
	default:
		old := r.DeepCopy()
		old.ForProvider.Values = m.from
		err = s.in.Kube.Patch(ctx, r, client.MergeFrom(old))
	}
	if err != nil {
		return err
	}
	err = harness.Until(ctx, patience, func() error {
		if m.to == nil {
			return s.in.lacks(r)
		}
		return s.in.published(r)
	})
	if err == nil {
		z.owe(s, m.to)
	}
	return err
}

// converge waits until each set is the union of what is wanted there, and each Record is Ready.
func (z *sharedZone) converge() {
	for n := range sharedNames {
		var want []string
		if n == 0 {
			want = append(want, madeByHand)
		}
		for _, s := range z.stakes {
			if s.name == z.name(n) && s.values != nil {
				want = append(want, s.values...)
				z.eventually(func() error { return s.in.published(z.recordOf(s)) })
			}
		}
		slices.Sort(want)
		z.serves(z.name(n), "A", slices.Compact(want)...)
	}
}
