package ownership

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Shared marks a record whose set has several owners, where each record has a marker of its own.
const Shared Marker = Prefix + "2"

// The limits of one set: its owners, and the length of the marker that lists them.
const MaxShares, MaxSharesBytes = 32, 3500

// digestLength gives a digest 40 bits. Whoever forges a match gains only what asking for that value would give.
const digestLength = 8

// Digests stand for some values or ownerIDs. They are in order, with nothing between them.
type Digests string

// DigestsOf returns the digests of texts.
func DigestsOf(texts ...string) Digests {
	all := make([]string, len(texts))
	for i, text := range texts {
		sum := sha256.Sum256([]byte(text))
		all[i] = strings.ToLower(base32.StdEncoding.EncodeToString(sum[:5]))
	}
	return sorted(all)
}

func sorted(all []string) Digests {
	slices.Sort(all)
	return Digests(strings.Join(slices.Compact(all), ""))
}

func (d Digests) each() (all []string) {
	for ; d != ""; d = d[digestLength:] {
		all = append(all, string(d[:digestLength]))
	}
	return all
}

// Len returns how many there are.
func (d Digests) Len() int { return len(d) / digestLength }

// Has reports whether a single digest is among them.
func (d Digests) Has(one Digests) bool {
	for ; d != ""; d = d[digestLength:] {
		if d[:digestLength] == one {
			return true
		}
	}
	return false
}

// Union returns those that are in either.
func (d Digests) Union(o Digests) Digests { return sorted((d + o).each()) }

// Partition returns those that are in o, and the rest.
func (d Digests) Partition(o Digests) (in, rest Digests) {
	for _, one := range d.each() {
		if o.Has(Digests(one)) {
			in += Digests(one)
		} else {
			rest += Digests(one)
		}
	}
	return in, rest
}

// Terms are what an owner asks of a set as a whole.
type Terms struct {
	TTL     int32
	Proxied bool
	// With has the other installations that may have a share.
	With Digests
}

// A Share is one owner's stake in a set that several can own.
type Share struct {
	// Marker is the one that the owner would give a set of its own.
	Marker Marker
	Terms
	// Own has the values that it wants, but for those in Found, which were there already and stay when it goes.
	Own, Found Digests
}

// Wants reports whether the owner wants the value that has a digest.
func (s Share) Wants(value Digests) bool { return s.Own.Has(value) || s.Found.Has(value) }

// String returns the stored form, without empty fields at its end.
func (s Share) String() string {
	owner, proxied := strings.TrimPrefix(string(s.Marker), Prefix+"1:"), ""
	if s.Proxied {
		proxied = "p"
	}
	return strings.TrimRight(fmt.Sprintf("%s:%s:%d%s:%s:%s:%s", Shared, owner, s.TTL, proxied, s.Own, s.With, s.Found), ":")
}

const digestsField = `(?::((?:[a-z2-7]{8})*))?`

var shareFormat = regexp.MustCompile(`^` + string(Shared) + `:([\w.-]+(?:/\w+)?):([a-z2-7]{16}):(\d+)(p?)` + digestsField + digestsField + digestsField + `$`)

// MarkShares returns the marker that lists some shares.
func MarkShares(shares []Share) Marker {
	texts := make([]string, len(shares))
	for i, s := range shares {
		texts[i] = s.String()
	}
	slices.Sort(texts)
	return Marker(strings.Join(slices.Compact(texts), " "))
}

// ListsShares reports whether a marker starts as one of MarkShares does.
func (m Marker) ListsShares() bool { return strings.HasPrefix(string(m), string(Shared)+":") }

// Shares undoes MarkShares. It fails for any other marker but Shared, which has none.
func (m Marker) Shares() (shares []Share, ok bool) {
	if !m.ListsShares() {
		return nil, m == Shared
	}
	for text := range strings.SplitSeq(string(m), " ") {
		f := shareFormat.FindStringSubmatch(text)
		if f == nil {
			return nil, false
		}
		ttl, err := strconv.ParseInt(f[3], 10, 32)
		if err != nil {
			return nil, false
		}
		terms := Terms{TTL: int32(ttl), Proxied: f[4] != "", With: Digests(f[6])}
		shares = append(shares, Share{Marker: Mark(f[1], Holder(f[2])), Terms: terms, Own: Digests(f[5]), Found: Digests(f[7])})
	}
	return shares, true
}
