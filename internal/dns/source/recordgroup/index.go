package recordgroup

import "hash/maphash"

// filterBits is the size of an index's filter for each name.
const filterBits = 16

var seed = maphash.MakeSeed()

// An index has the first entry at each name. Each group of a zone is asked about each name that is
// written there, so a Bloom filter, which fits the processor's cache, answers for most that it lacks.
type index struct {
	first  map[string]int32
	filter []uint64
}

func newIndex(names int) index {
	return index{first: make(map[string]int32, names), filter: make([]uint64, names*filterBits/64+1)}
}

func (x index) bit(name string) (word *uint64, mask uint64) {
	h := maphash.String(seed, name)
	return &x.filter[h/64%uint64(len(x.filter))], 1 << (h % 64)
}

func (x index) set(name string, entry int32) {
	word, mask := x.bit(name)
	x.first[name], *word = entry, *word|mask
}

func (x index) get(name string) (entry int32, ok bool) {
	if len(x.first) == 0 {
		return 0, false
	}
	if word, mask := x.bit(name); *word&mask != 0 {
		entry, ok = x.first[name]
	}
	return entry, ok
}
