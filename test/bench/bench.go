package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	wire "github.com/miekg/dns"
	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/frontage-io/frontage/test/harness"
	"github.com/frontage-io/frontage/test/simulator"
)

const (
	namespace = "default"
	address   = "192.0.2.1"
	small     = 1000
	large     = 10000
	// poll is the sandbox's interval. The baselines have their default,
	// stockPoll, as polls would otherwise weigh on their time to create.
	poll      = 10 * time.Second
	stockPoll = time.Minute
	idlePolls = 3
	singles   = 9
)

// A target is one of the sandbox's configs, and its zone.
type target struct{ config, zone string }

var (
	onBind       = target{"bind", "example.org"}
	onCloudflare = target{"cloudflare", "example.com"}
)

func (t target) fqdn(i int) string { return fmt.Sprintf("r%d.%s", i, t.zone) }

// A result has what one scenario measured. Zero means "not measured" for times.
type result struct {
	Ready, Answered, Single time.Duration
	// Calls are those to the vendor, and Writes those to Kubernetes, until all is quiet.
	Calls, Throttled, Writes int
	// VendorWrites are among the Calls.
	VendorWrites int
	// IdleCalls and IdleWrites are per poll.
	IdleCalls, IdleWrites float64
	// PeakMiB is the contender's resident memory.
	PeakMiB int

	RestartWrites, RestartListings int
	FunctionMiB, CoreMiB, Breakers int
	// Machines is the size of the cluster.
	Machines int

	// Clusters each have that many Configurations.
	Clusters, Configurations int
	// Gate is Single for a running gate. Reported and RolledOut run from a
	// change in all clusters to the last report and the last descriptor.
	Gate, Reported, RolledOut time.Duration
	// IdleReports are the writes of Reconcilers in all idle polls.
	IdleReports int

	// Groups each have that many GroupSets.
	Groups, GroupSets int
	// Floor is Answered for nsupdate, and GroupEdit is Single for a set of a group.
	Floor, GroupEdit  time.Duration
	RestartKubeWrites harness.Writes
	// AXFRs and IXFRs are the transfers that one outside edit costs.
	AXFRs, IXFRs int

	// Ingresses are published into an empty zone, and into one with that many OtherSets.
	Ingresses, OtherSets int
	// Ours are Frontage's, and Theirs are external-dns's.
	Ours, Theirs ingressCosts
}

type bench struct {
	*harness.Sandbox
	ctx context.Context
	result
	profile        string
	profileSeconds int
	frontageOnly   bool
}

func (b *bench) sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-b.ctx.Done():
	}
}

// A contender is something that turns objects into records.
type contender struct {
	target
	object func(i int) client.Object
	// ready, if set, waits until n objects say that they are done.
	ready func(ctx context.Context, n int) error
	// calls returns what the vendor has received from it.
	calls func() (simulator.Counts, error)
	// answers is whether BIND gets its records.
	answers bool
	// slowPolls is whether it polls at stockPoll.
	slowPolls bool
}

func (b *bench) vendorCalls(t target) func() (simulator.Counts, error) {
	if t == onCloudflare {
		return b.tokenCalls("cloudflare", b.CloudflareToken)
	}
	return func() (simulator.Counts, error) {
		counts, err := b.Requests(b.ctx)
		return counts[t.config], err
	}
}

func (b *bench) tokenCalls(vendor, token string) func() (simulator.Counts, error) {
	return func() (simulator.Counts, error) {
		return control[simulator.Counts](b, http.MethodGet, "/"+vendor+"/requests?token="+token, nil)
	}
}

func control[T any](b *bench, method, path string, body any) (out T, err error) {
	reply, err := b.Control(b.ctx, method, path, body)
	if err == nil {
		err = json.Unmarshal(reply, &out)
	}
	return out, err
}

// count returns the vendor calls and Kubernetes writes made during f.
func (b *bench) count(c contender, f func() error) (calls simulator.Counts, writes int, err error) {
	before, err1 := c.calls()
	writesBefore, err2 := b.KubeWrites(b.ctx)
	if err := errors.Join(err1, err2, f()); err != nil {
		return calls, 0, err
	}
	after, err1 := c.calls()
	writesAfter, err2 := b.KubeWrites(b.ctx)
	calls = simulator.Counts{Reads: after.Reads - before.Reads, Writes: after.Writes - before.Writes, Throttled: after.Throttled - before.Throttled}
	return calls, writesAfter.Total() - writesBefore.Total(), errors.Join(err1, err2)
}

// create makes n objects, and times from the first request.
func (b *bench) create(c contender, n int) error {
	calls, writes, err := b.count(c, func() error {
		g, ctx := errgroup.WithContext(b.ctx)
		start := time.Now()
		g.Go(func() error { return b.CreateAll(ctx, n, c.object) })
		if c.ready != nil {
			g.Go(func() error { defer func() { b.Ready = time.Since(start) }(); return c.ready(ctx, n) })
		}
		if c.answers {
			g.Go(func() error {
				defer func() { b.Answered = time.Since(start) }()
				return b.awaitAnswers(ctx, c.target, 0, n, 20*time.Millisecond)
			})
		}
		if b.profile != "" {
			cpu := fmt.Sprint("profile?seconds=", max(8*n/small, 8))
			g.Go(func() error { return b.saveProfile(cpu, ".cpu") })
			g.Go(func() error {
				profile, err := b.Raw(ctx, "/debug/pprof/"+cpu)
				return errors.Join(err, os.WriteFile(b.profile+".apiserver", profile, 0o600))
			})
		}
		if err := g.Wait(); err != nil {
			return err
		}
		return b.quiet()
	})
	b.Calls, b.Throttled, b.Writes = calls.Reads+calls.Writes, calls.Throttled, writes-n
	b.VendorWrites = calls.Writes
	if err == nil && b.profile != "" {
		err = b.saveProfile("heap", ".heap")
	}
	return err
}

func (b *bench) saveProfile(path, suffix string) error {
	profile, err := b.Control(b.ctx, http.MethodGet, "/provider/debug/pprof/"+path, nil)
	return errors.Join(err, os.WriteFile(b.profile+suffix, profile, 0o600))
}

// quiet waits for the writes that trail a burst, such as events. A contender
// that writes at every poll is never quiet, so it gives up before the next.
func (b *bench) quiet() error {
	var last harness.Writes
	for range 5 {
		writes, err := b.KubeWrites(b.ctx)
		if err != nil || writes == last {
			return err
		}
		last = writes
		b.sleep(time.Second)
	}
	return nil
}

// idle measures whole polls in which nothing changes.
func (b *bench) idle(c contender) error {
	interval, polls := poll, float64(idlePolls)
	if c.slowPolls {
		interval, polls = stockPoll, 1
	}
	b.sleep(poll + poll/2) // For what the writes set off.
	calls, writes, err := b.count(c, func() error { b.sleep(time.Duration(polls) * interval); return nil })
	b.IdleCalls, b.IdleWrites = float64(calls.Reads+calls.Writes)/polls, float64(writes)/polls
	return err
}

// single adds one object at a time, and takes the median time to its answer.
func (b *bench) single(c contender) error {
	var times []time.Duration
	for i := small; i < small+singles; i++ {
		// Uneven pauses, so that none falls into step with a contender's timer.
		b.sleep(time.Second + time.Duration(i-small)*370*time.Millisecond)
		start := time.Now()
		if err := b.Kube.Create(b.ctx, c.object(i)); err != nil {
			return err
		}
		if err := b.awaitAnswers(b.ctx, c.target, i, i+1, 2*time.Millisecond); err != nil {
			return err
		}
		times = append(times, time.Since(start))
	}
	b.Single = median(times)
	return nil
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func (b *bench) awaitAnswers(ctx context.Context, t target, from, to int, pause time.Duration) error {
	conn, err := wire.Dial("udp", "127.0.0.1:"+strconv.Itoa(b.BindPort))
	if err != nil {
		return err
	}
	defer conn.Close()
	for i := from; i < to && ctx.Err() == nil; {
		reply, _, err := new(wire.Client).ExchangeWithConn(new(wire.Msg).SetQuestion(t.fqdn(i)+".", wire.TypeA), conn)
		if err == nil && len(reply.Answer) > 0 {
			i++
		} else {
			time.Sleep(pause)
		}
	}
	return ctx.Err()
}

// peakMiB returns the peak resident memory of this sandbox's process that
// writes to a log.
func (b *bench) peakMiB(log string) (int, error) { return b.memoryMiB(log, "VmHWM") }

// memoryMiB is peakMiB for any size in the process's status.
func (b *bench) memoryMiB(log, field string) (int, error) {
	outputs, _ := filepath.Glob("/proc/[0-9]*/fd/2")
	for _, output := range outputs {
		if to, _ := os.Readlink(output); to != filepath.Join(b.LogDir, log+".log") {
			continue
		}
		status, err := os.ReadFile(filepath.Join(filepath.Dir(filepath.Dir(output)), "status"))
		if err != nil {
			return 0, err
		}
		_, rest, _ := bytes.Cut(status, []byte(field+":"))
		var kib int
		_, err = fmt.Sscan(string(rest), &kib)
		return kib >> 10, err
	}
	return 0, fmt.Errorf("no process writes to %s.log", log)
}

// compositePeaks measures the three processes that a composite goes through.
func (b *bench) compositePeaks() error {
	var errs [3]error
	b.PeakMiB, errs[0] = b.peakMiB("provider")
	b.FunctionMiB, errs[1] = b.peakMiB("function")
	b.CoreMiB, errs[2] = b.peakMiB("crossplane")
	return errors.Join(errs[:]...)
}

// compare runs the measures that every contender has.
func (b *bench) compare(c contender, log string) error {
	err := b.create(c, small)
	if err == nil {
		err = b.idle(c)
	}
	if err == nil && c.answers {
		err = b.single(c)
	}
	if err == nil {
		b.PeakMiB, err = b.peakMiB(log)
	}
	return err
}
