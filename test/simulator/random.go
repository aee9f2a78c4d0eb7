package simulator

import "math/rand/v2"

// RandomFaults picks faults that every simulator has. The zero value is ready.
type RandomFaults struct{ lied bool }

// Next returns a fault that hits a few of the next requests. Only one of all makes
// a single reply untrue, since nobody could tell two in a row from the truth.
func (r *RandomFaults) Next(random *rand.Rand) Fault {
	faults := []Fault{
		{Kind: Unavailable, On: Reads}, {Kind: Unavailable, On: Writes}, {Kind: LostReply, On: Reads}, {Kind: LostReply, On: Writes},
		{Kind: Late, On: Writes, Seconds: 2}, {Kind: Late, On: Writes, Seconds: 20}, {Kind: Throttle, Seconds: 10}, {Kind: BrokenPage},
		{Kind: Slow, Seconds: 2}, {Kind: Slow, Seconds: 40}, {Kind: Hold, Seconds: 10}, {Kind: Hold, Seconds: 40},
	}
	if !r.lied {
		faults = append(faults, Fault{Kind: EmptyListing}, Fault{Kind: NotFound})
	}
	f := faults[random.IntN(len(faults))]
	f.Skip, f.Count = random.IntN(3), 1<<random.IntN(3)
	if f.Kind == EmptyListing || f.Kind == NotFound {
		f.Count, r.lied = 1, true
	}
	return f
}
