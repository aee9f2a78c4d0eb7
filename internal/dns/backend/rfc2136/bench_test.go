package rfc2136

import (
	"bytes"
	"flag"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/test/sandbox/bind"
	"github.com/frontage-io/frontage/test/sandbox/cache"
)

var (
	benchSets  = flag.Int("sets", 100_000, "how many sets the benchmarks create")
	benchBatch = flag.Int("batch", capabilities().BatchSize, "how many sets the benchmarks send in one update")
)

// creations returns changes that each create an address. A marker is shared by 5,000 of them, as in a full group.
func creations(n int) []dns.Change {
	changes := make([]dns.Change, n)
	for i := range changes {
		owner := ownership.Owner{OwnerID: "test", Holder: ownership.HolderOf("RecordGroup", "ns", fmt.Sprint(i/5000))}
		set := dns.RRSet{
			Name: fmt.Sprintf("host-%d.%s", i, zoneName), Type: dns.A, TTL: 300, Marker: owner.Marker(),
			Values: []dns.Value{{Text: fmt.Sprintf("10.%d.%d.%d", i>>16, i>>8&255, i&255)}},
		}
		changes[i] = dns.Change{Name: set.Name, New: &set}
	}
	return changes
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func cpuTime(b *testing.B, who int) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	check(b, syscall.Getrusage(who, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// onNewBIND times run on an empty zone, and reports the CPU time of this process and of the programs that it starts.
func onNewBIND(b *testing.B, run func(*bind.Server)) {
	b.Helper()
	own, children := cpuTime(b, syscall.RUSAGE_SELF), cpuTime(b, syscall.RUSAGE_CHILDREN)
	b.StopTimer()
	for range b.N {
		s, err := bind.Start(b.Context(), bind.Options{Dir: b.TempDir(), Zones: []string{zoneName}})
		check(b, err)
		b.Cleanup(s.Stop)
		b.StartTimer()
		run(s)
		b.StopTimer()
		s.Stop()
	}
	b.ReportMetric((cpuTime(b, syscall.RUSAGE_SELF)-own).Seconds()/float64(b.N), "own-cpu-s/op")
	b.ReportMetric((cpuTime(b, syscall.RUSAGE_CHILDREN)-children).Seconds()/float64(b.N), "child-cpu-s/op")
}

func fill(b *testing.B, s *bind.Server, changes []dns.Change) backend.Backend {
	b.Helper()
	client, err := open(s.Addr, configv1.TSIG{KeyName: s.KeyName}, s.KeySecret)
	check(b, err)
	_, err = client.List(b.Context(), backend.Zone{Name: zoneName})
	check(b, err)
	for batch := range slices.Chunk(changes, *benchBatch) {
		_, err := client.Apply(b.Context(), backend.Zone{Name: zoneName}, batch)
		check(b, err)
	}
	return client
}

func BenchmarkApply(b *testing.B) {
	changes := creations(*benchSets)
	onNewBIND(b, func(s *bind.Server) { fill(b, s, changes) })
}

// BenchmarkNsupdate is the floor for BenchmarkApply: the same records, with no prerequisites and no reading back.
func BenchmarkNsupdate(b *testing.B) {
	c, err := cache.Open(nil)
	check(b, err)
	programs, err := c.BIND(b.Context())
	check(b, err)
	var script []byte
	for batch := range slices.Chunk(creations(*benchSets), *benchBatch) {
		for _, c := range batch {
			for _, s := range []dns.RRSet{*c.New, dns.Companion(*c.New)} {
				script = fmt.Appendf(script, "update add %s. %d %s %s\n", s.Name, s.TTL, s.Type, s.Values[0].Text)
			}
		}
		script = append(script, "send\n"...)
	}
	onNewBIND(b, func(s *bind.Server) {
		cmd := exec.CommandContext(b.Context(), programs.Nsupdate, "-v", "-k", s.KeyFile)
		cmd.Stdin = bytes.NewReader(append(fmt.Appendf(nil, "server 127.0.0.1 %d\nzone %s\n", s.Port, zoneName), script...))
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("nsupdate: %v: %s", err, out)
		}
	})
}

func BenchmarkList(b *testing.B) {
	s, err := bind.Start(b.Context(), bind.Options{Dir: b.TempDir(), Zones: []string{zoneName}})
	check(b, err)
	b.Cleanup(s.Stop)
	client := fill(b, s, creations(*benchSets))
	live := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc) / (1 << 20)
	}
	before := live()
	var sets []dns.RRSet
	b.ReportAllocs()
	for b.Loop() {
		sets, err = client.List(b.Context(), backend.Zone{Name: zoneName})
		check(b, err)
	}
	b.ReportMetric(live()-before, "kept-MiB")
	runtime.KeepAlive(sets)
}
