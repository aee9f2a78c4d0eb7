package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

func otherName(i int) string { return target{zone: otherDomain}.fqdn(i) }

func (b *bench) addOtherSets() error {
	updates := make([]string, b.OtherSets)
	for i := range updates {
		updates[i] = fmt.Sprintf("add %s. %d A %s", otherName(i), groupTTL, addressOf(i))
	}
	return b.updateZone(updates)
}

// clearZone removes all that a program has written.
func (b *bench) clearZone() error {
	sets, err := b.transferZone()
	if err != nil {
		return err
	}
	var updates []string
	for s := range sets {
		if s.name != onBind.zone && s.name != "ns1."+onBind.zone && !strings.HasSuffix(s.name, "."+otherDomain) {
			updates = append(updates, "delete "+s.name+".")
		}
	}
	return b.updateZone(updates)
}

func (b *bench) updateZone(updates []string) error {
	var script []byte
	for batch := range slices.Chunk(updates, 500) {
		script = fmt.Appendf(script, "%s\nsend\n", strings.Join(batch, "\n"))
	}
	defer b.sleep(2 * time.Second) // For what BIND does after the updates.
	return b.nsupdate(onBind.zone, script)
}

// proveIngresses fails unless each Ingress, and each of the other sets, has just its address.
func (b *bench) proveIngresses(others int) error {
	sets, err := b.transferZone()
	if err != nil {
		return err
	}
	want := map[string]string{}
	for i := range b.Ingresses {
		want[onBind.fqdn(i)] = address
	}
	for i := range others {
		want[otherName(i)] = addressOf(i)
	}
	for name, value := range want {
		if got := sets[setKey{name, "A"}]; !slices.Equal(got, []string{value}) {
			return fmt.Errorf("%s has the addresses %v, and not just %s", name, got, value)
		}
	}
	return nil
}

type setKey struct{ name, kind string }

// transferZone returns the first word of each value of each set.
func (b *bench) transferZone() (map[setKey][]string, error) {
	out, err := exec.CommandContext(b.ctx, filepath.Join(b.BinDir, "dig"), "-r", "-k", b.BindKeyFile,
		"-p", strconv.Itoa(b.BindPort), "@127.0.0.1", onBind.zone, "AXFR", "+noall", "+answer").Output()
	if err != nil {
		return nil, fmt.Errorf("cannot transfer %s: %w", onBind.zone, err)
	}
	sets := map[setKey][]string{}
	for line := range strings.Lines(string(out)) {
		if f := strings.Fields(line); len(f) > 4 && f[2] == "IN" {
			key := setKey{strings.TrimSuffix(f[0], "."), f[3]}
			sets[key] = append(sets[key], f[4])
		}
	}
	if len(sets[setKey{onBind.zone, "SOA"}]) != 2 {
		return nil, fmt.Errorf("the transfer of %s is incomplete", onBind.zone)
	}
	return sets, nil
}
