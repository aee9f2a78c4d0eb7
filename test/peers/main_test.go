// Package peers tests Frontage with the real programs that it works beside, in a sandbox of its own.
package peers

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/frontage-io/frontage/test/harness"
	"github.com/frontage-io/frontage/test/sandbox"
)

// patience bounds each wait. It is no measure of speed.
const patience = 8 * time.Minute

// platform gives each team its own names on BIND, and has the brake hold every deletion that it judges.
const platform = `kubectl patch clusterproviderconfig bind --type=merge --patch='
spec:
  deletionBrake: {enabled: true, minimum: 0, percent: 0}
  access:
  - {namespaces: ["team-*"], hostnames: ["{namespace}.example.org", "*.{namespace}.example.org"]}
  - {namespaces: ["solo-*"], hostnames: ["{namespace}.example.org"], recordTypes: [A]}'`

var box *harness.Sandbox

func TestMain(m *testing.M) {
	// The tests mostly wait for cert-manager, which sleeps a minute for each challenge.
	if err := flag.Set("test.parallel", "16"); err != nil {
		panic(err)
	}
	flag.Parse()
	ctx := context.Background()
	var err error
	box, err = harness.Start(ctx, "peers", os.Stderr, sandbox.CertManager)
	if err == nil {
		err = box.Shell(ctx, box.Root, platform).Run()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := m.Run()
	if err := box.Stop(ctx); err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	if code != 0 {
		fmt.Fprintln(os.Stderr, "The logs are in", box.LogDir)
	}
	os.Exit(code)
}

// A team has a namespace, which its commands know as $NS.
type team struct {
	*testing.T
	ns string
}

func newTeam(t *testing.T, ns string) team {
	t.Helper()
	t.Parallel()
	tm := team{t, ns}
	tm.shell(`kubectl create namespace "$NS"`)
	return tm
}

func (tm team) must(err error) {
	tm.Helper()
	if err != nil {
		tm.Fatal(err)
	}
}

func (tm team) try(script string) (string, error) {
	out, err := box.Shell(tm.Context(), box.Root, script, "NS="+tm.ns).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%w: %s", err, out)
	}
	return strings.TrimSpace(string(out)), err
}

func (tm team) shell(script string) string {
	tm.Helper()
	out, err := tm.try(script)
	tm.must(err)
	return out
}

func (tm team) apply(manifest string) {
	tm.Helper()
	tm.shell("kubectl apply -n \"$NS\" -f - <<EOF\n" + manifest + "\nEOF")
}

func (tm team) eventually(check func() error) {
	tm.Helper()
	tm.must(harness.Until(tm.Context(), patience, check))
}
