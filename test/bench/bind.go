package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	wire "github.com/miekg/dns"

	"github.com/frontage-io/frontage/test/sandbox/proc"
)

func (b *bench) nsupdate(zone string, script []byte) error {
	cmd := exec.CommandContext(b.ctx, filepath.Join(b.BinDir, "nsupdate"), "-v", "-k", b.BindKeyFile)
	cmd.Stdin = io.MultiReader(strings.NewReader(fmt.Sprintf("server 127.0.0.1 %d\nzone %s\n", b.BindPort, zone)), bytes.NewReader(script))
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("nsupdate: %w: %s", err, out)
	}
	return nil
}

// prove transfers a zone, and fails unless it has every set of the groups, and every companion.
func (b *bench) prove(g groups) error {
	out, err := exec.CommandContext(b.ctx, filepath.Join(b.BinDir, "dig"), "-r", "-k", b.BindKeyFile,
		"-p", strconv.Itoa(b.BindPort), "@127.0.0.1", g.zone, "AXFR", "+noall", "+answer").Output()
	if err != nil {
		return fmt.Errorf("cannot transfer %s: %w", g.zone, err)
	}
	plain := func(line string) string { return strings.Join(strings.Fields(strings.ReplaceAll(line, `"`, "")), " ") }
	has := map[string]bool{}
	for line := range strings.Lines(string(out)) {
		has[plain(line)] = true
	}
	for i := range g.total() {
		for _, s := range g.stored(i) {
			if want := plain(fmt.Sprintf("%s. %d IN %s %s", s.Name, s.TTL, s.Type, s.Values[0].Text)); !has[want] {
				return fmt.Errorf("the zone %s lacks %s", g.zone, want)
			}
		}
	}
	return nil
}

// ask repeats a question until it is content with an answer, or ctx ends.
func (b *bench) ask(ctx context.Context, name string, kind uint16, pause time.Duration, content func(wire.RR) bool) error {
	conn, err := wire.Dial("udp", proc.Loopback(b.BindPort))
	if err != nil {
		return err
	}
	defer conn.Close()
	for ; ctx.Err() == nil; time.Sleep(pause) {
		reply, _, err := new(wire.Client).ExchangeWithConn(new(wire.Msg).SetQuestion(name+".", kind), conn)
		if err == nil && len(reply.Answer) == 1 && content(reply.Answer[0]) {
			return nil
		}
	}
	return ctx.Err()
}

func (b *bench) awaitAddress(ctx context.Context, name, address string, pause time.Duration) error {
	return b.ask(ctx, name, wire.TypeA, pause, func(rr wire.RR) bool {
		a, ok := rr.(*wire.A)
		return ok && a.A.String() == address
	})
}

// lastChange watches a zone's serial until ctx ends, and returns when it last saw a new one.
func (b *bench) lastChange(ctx context.Context, zone string) (at time.Time, err error) {
	var serial uint32
	err = b.ask(ctx, zone, wire.TypeSOA, 20*time.Millisecond, func(rr wire.RR) bool {
		if soa, ok := rr.(*wire.SOA); ok && soa.Serial != serial {
			serial, at = soa.Serial, time.Now()
		}
		return false
	})
	if ctx.Err() != nil {
		return at, nil
	}
	return at, err
}

// A transferLog is BIND's log from some moment on. Its statistics would not show an IXFR that it answered with the whole zone.
type transferLog struct {
	path, zone string
	from       int64
}

func (b *bench) followTransfers(zone string) (transferLog, error) {
	path := filepath.Join(b.LogDir, "bind.log")
	info, err := os.Stat(path)
	if err != nil {
		return transferLog{}, err
	}
	return transferLog{path: path, zone: zone, from: info.Size()}, nil
}

// count returns how many transfers of the zone BIND has begun.
func (l transferLog) count() (whole, incremental int, err error) {
	file, err := os.Open(l.path)
	if err != nil {
		return 0, 0, err
	}
	defer file.Close()
	if _, err := file.Seek(l.from, io.SeekStart); err != nil {
		return 0, 0, err
	}
	text, err := io.ReadAll(file)
	begun := func(kind string) int {
		return bytes.Count(text, fmt.Appendf(nil, "transfer of '%s/IN': %s started", l.zone, kind))
	}
	return begun("AXFR") + begun("AXFR-style IXFR"), begun("IXFR"), err
}
