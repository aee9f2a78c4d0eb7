// Package peers tests Frontage with the real programs that it works beside, in a sandbox of its own.
package peers

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/frontage-io/frontage/test/harness"
)

// patience bounds each wait. It is no measure of speed.
const patience = 8 * time.Minute

var box *harness.Sandbox

// unbroken counts the tests that cannot bear the death of the provider. They join before they turn parallel.
var unbroken sync.WaitGroup

func TestMain(m *testing.M) {
	// The tests mostly wait for cert-manager, which sleeps a minute for each challenge.
	if err := flag.Set("test.parallel", "16"); err != nil {
		panic(err)
	}
	flag.Parse()
	ctx := context.Background()
	var err error
	box, err = harness.Start(ctx, "peers", os.Stderr)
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

// added has a function for each add-on, which adds it once.
var added sync.Map

// need adds add-ons on first use, so that a run of some tests starts only theirs.
// A test calls it before it becomes parallel, so that no test runs while kinds are being installed.
func need(t *testing.T, addOns ...string) {
	t.Helper()
	for _, name := range addOns {
		add, _ := added.LoadOrStore(name, sync.OnceValue(func() error { return box.Add(t.Context(), os.Stderr, name) }))
		if err := add.(func() error)(); err != nil {
			t.Fatal(err)
		}
	}
}

// newTeam makes the test parallel.
func newTeam(t *testing.T, ns string, addOns ...string) team {
	t.Helper()
	need(t, addOns...)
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
