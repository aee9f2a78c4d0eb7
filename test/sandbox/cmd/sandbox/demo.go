package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/frontage-io/frontage/test/sandbox"
	"github.com/frontage-io/frontage/test/sandbox/proc"
)

// These follow examples/ingress.yaml.
const (
	ingressFile = "examples/ingress.yaml"
	teamsConfig = `kubectl apply -f - <<EOF
apiVersion: v1
kind: Namespace
metadata: {name: team-a}
---
apiVersion: v1
kind: Namespace
metadata: {name: team-b}
---
apiVersion: frontage.m.crossplane.io/v1alpha1
kind: ClusterProviderConfig
metadata: {name: public}
spec:
  ownerID: demo
  zones: [{name: example.org}]
  access: [{namespaces: ["team-*"], hostnames: ["*.{namespace}.example.org"]}]
  sources: [{kind: Ingress, className: public}]
` + onBIND
	balance    = `kubectl patch ingress shop -n %s --subresource=status --type=merge -p '{"status": {"loadBalancer": {"ingress": [{"ip": "%s"}]}}}'`
	lookUpShop = `dig @127.0.0.1 -p "$SANDBOX_BIND_PORT" +noall +answer shop.team-a.example.org A`
)

// onBIND ends a config, and the here-document that it is in.
const onBIND = `  rfc2136:
    server: 127.0.0.1:$SANDBOX_BIND_PORT
    tsig: {keyName: sandbox, algorithm: hmac-sha256, secretRef: {namespace: crossplane-system, name: bind, key: secret}}
EOF`

// These follow examples/dnsrecordclaim.yaml.
const (
	claimFile = "examples/dnsrecordclaim.yaml"
	claim     = "dnsrecordclaim/hello"
	address   = "192.0.2.10"
	lookUp    = `dig @127.0.0.1 -p "$SANDBOX_BIND_PORT" +noall +answer hello.example.org A`
)

// These follow examples/argotunnel.yaml and examples/publicservice.yaml.
const (
	tunnelFile  = "examples/argotunnel.yaml"
	serviceFile = "examples/publicservice.yaml"
	service     = "publicservice/store"
)

// These follow examples/deploymentdescriptor.yaml and examples/reconciler.yaml.
const (
	descriptorFile = "examples/deploymentdescriptor.yaml"
	reportsFile    = "examples/reconciler.yaml"
	commit         = "4f2a9c1e7b3d5a60812c9e4f7a1b3c5d6e8f9012"
	fluxApplies    = `kubectl patch kustomization cart-dev -n flux-system --subresource=status --type=merge ` +
		`-p 'status: {lastAttemptedRevision: dev@sha1:` + commit + `, lastAppliedRevision: dev@sha1:` + commit + `}'`
	hostFinishes = `kubectl patch reconciler cart-oslo --type=merge -p '{"spec": {"deployment": {"status": "success", "statusMessage": null}}}'`
	gate         = "frontage gate cart-dev -n default --commit " + commit
)

// These follow company.yaml. Its config is its own, since the sandbox's have the brake off.
const (
	companyFile   = "test/sandbox/cmd/sandbox/company.yaml"
	companyConfig = `kubectl apply -f - <<EOF
apiVersion: v1
kind: Namespace
metadata: {name: company}
---
apiVersion: frontage.m.crossplane.io/v1alpha1
kind: ClusterProviderConfig
metadata: {name: company}
spec:
  ownerID: demo
  zones: [{name: dev.example.org}]
  access: [{namespaces: [company]}]
` + onBIND
	companyReady   = "kubectl wait --for=condition=Ready --timeout=3m -f " + companyFile
	companyAnswers = `dig @127.0.0.1 -p "$SANDBOX_BIND_PORT" -k "$SANDBOX_BIND_KEY" dev.example.org AXFR | grep -c '192[.]0[.]2[.]25$'`
	companyHeld    = `kubectl get fcpc company -o jsonpath='{range .status.conditions[?(@.type=="DeletionsHeld")]}{.reason} {.message}{"\n"}{end}'`
)

const sabotage = `nsupdate -k "$SANDBOX_BIND_KEY" <<EOF
server 127.0.0.1 $SANDBOX_BIND_PORT
zone example.org
update delete hello.example.org A
update add hello.example.org 300 A 203.0.113.66
send
EOF`

type demoCommand struct{}

func (demoCommand) Run(ctx context.Context, c *cli) error {
	wasRunning := sandbox.Running(c.Dir)
	if _, err := c.up(ctx); err != nil {
		return err
	}
	envFile, err := filepath.Abs(filepath.Join(c.Dir, "env"))
	if err == nil {
		err = shell{root: c.Root, envFile: envFile}.demo(ctx)
	}
	if err != nil && !wasRunning {
		err = errors.Join(err, sandbox.Down(context.WithoutCancel(ctx), c.Dir))
	}
	if err == nil {
		c.printHints()
	}
	return err
}

// step is a command of the demo. If until is set, the command is repeated until
// its output contains that.
type step struct {
	say, command, until string
}

var steps = []step{
	{say: "The platform team gives each team the names under its own, and has Ingresses published.", command: teamsConfig},
	{say: "A team applies an ordinary Ingress. It holds no credential.", command: "cat " + ingressFile},
	{command: "kubectl apply -n team-a -f " + ingressFile},
	{say: "An ingress controller gives it an address. Here the demo stands in for that.", command: fmt.Sprintf(balance, "team-a", "192.0.2.80")},
	{say: "BIND answers.", command: lookUpShop, until: "192.0.2.80"},
	// An event lasts an hour and is not repeated, so a later demo needs a new object.
	{say: "Another team applies the same Ingress.", command: "kubectl replace --force -n team-b -f " + ingressFile},
	{command: fmt.Sprintf(balance, "team-b", "203.0.113.66")},
	{say: "It is refused, and the answer stays.", command: "kubectl events -n team-b --for ingress/shop", until: "Forbidden"},
	{command: lookUpShop, until: "192.0.2.80"},
	{say: "For a name without an Ingress, a team asks in its own namespace.", command: "cat " + claimFile},
	{command: "kubectl apply -f " + claimFile},
	{say: "Frontage finds the integration that covers the name, and writes the record.", command: "kubectl wait --for=condition=Ready --timeout=3m " + claim},
	{command: "kubectl get dnsrecordclaims,records.dns.frontage.m.crossplane.io"},
	{say: "BIND answers.", command: lookUp, until: address},
	{say: "Somebody changes the record by hand.", command: sabotage},
	{command: lookUp},
	{say: "Frontage looks at the zone every 10 seconds here, and repairs it.", command: lookUp, until: address},
	{say: "A company gets a config, whose deletion brake has its defaults.", command: companyConfig},
	{say: "It has twelve names, mail among them.", command: "kubectl apply -f " + companyFile},
	{command: companyReady},
	{say: "Somebody deletes the wrong file.", command: "kubectl delete -f " + companyFile},
	{say: "The Records are gone, but BIND still has all twelve names.", command: companyAnswers, until: "12"},
	{say: "The config says that the brake holds their deletion.", command: companyHeld, until: "12 sets"},
	{command: "frontage approve --config company --zone dev.example.org --dry-run"},
	{say: "It was a mistake, so the file is applied again. That takes the sets back, with no write to BIND.", command: "kubectl apply -f " + companyFile},
	{command: companyReady},
	{command: companyHeld, until: "NoneHeld"},
	{say: "The platform team runs a Cloudflare tunnel. Cloudflare and cloudflared are simulated here.", command: "kubectl apply -f " + tunnelFile},
	{say: "A team puts a Service on it.", command: "cat " + serviceFile},
	{command: "kubectl apply -f " + serviceFile},
	{say: "Frontage merges a rule into the tunnel's configuration, then writes the CNAME.", command: "kubectl wait --for=condition=Ready --timeout=3m " + service},
	{command: "kubectl get argotunnels,publicservices,tunnelingressrules"},
	{say: "A team says which version a target should run.", command: "kubectl apply -f " + descriptorFile},
	{say: "Flux says which commit it has applied. Here the demo stands in for it.", command: fluxApplies},
	{say: "Two hosts report. One is still at work.", command: "kubectl apply -f " + reportsFile},
	{command: "kubectl get deploymentdescriptor cart-dev -o wide", until: "1 of 2 succeeded"},
	{say: "So a pipeline's gate does not pass.", command: gate + ` --timeout 3s; echo "exit status $?"`, until: "exit status 2"},
	{say: "The second host finishes, and the gate passes.", command: hostFinishes},
	{command: gate + " --timeout 1m"},
	{command: "kubectl wait --for=condition=RolledOut --timeout=1m deploymentdescriptor/cart-dev"},
	{command: "frontage status -n default"},
}

// shell runs commands as they would run in the user's own shell, so that what
// the demo prints can be pasted there.
type shell struct {
	root, envFile string
}

func (sh shell) demo(ctx context.Context) error {
	for _, s := range steps {
		if s.say != "" {
			fmt.Printf("\n# %s\n", s.say)
		}
		fmt.Println("$", s.command)
		var out string
		err := proc.Poll(ctx, 4*time.Minute, func(ctx context.Context) (err error) {
			cmd := exec.CommandContext(ctx, "sh", "-c", `. "$0" && `+s.command, sh.envFile)
			cmd.Dir = sh.root
			if out, err = proc.Run(cmd); err != nil {
				return proc.Fatal(err)
			}
			if !strings.Contains(out, s.until) {
				return fmt.Errorf("wanted %s, but got %q", s.until, out)
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("the demo failed: %w", err)
		}
		fmt.Print(out)
	}
	return nil
}
