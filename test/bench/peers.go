package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/frontage-io/frontage/test/harness"
	"github.com/frontage-io/frontage/test/sandbox"
	"github.com/frontage-io/frontage/test/sandbox/proc"
	"github.com/frontage-io/frontage/test/simulator"
	"github.com/frontage-io/frontage/test/simulator/cloudflare"
)

// replaceProvider stops Frontage, starts a peer that logs to peer.log, and
// waits until that log says something.
func (b *bench) replaceProvider(says, path string, env []string, args ...string) (stop func(), err error) {
	if err := b.deploy(`"replicas": 0, "template": {}`); err != nil {
		return nil, err
	}
	b.profile = ""
	log := filepath.Join(b.LogDir, "peer.log")
	p, err := proc.Start(proc.Spec{Path: path, Args: args, Env: append(env, "KUBECONFIG="+b.Kubeconfig), Dir: b.LogDir, Log: log})
	if err != nil {
		return nil, err
	}
	err = p.Await(b.ctx, time.Minute, func(context.Context) error {
		if _, err := b.peakMiB("provider"); err == nil {
			return errors.New("the provider is still running")
		}
		if text, err := os.ReadFile(log); err != nil || !strings.Contains(string(text), says) {
			return fmt.Errorf("its log does not say %q", says)
		}
		return nil
	})
	b.sleep(5 * time.Second)
	return p.Abort, err
}

// stock runs a baseline on the same Records as Frontage.
func (b *bench) stock(backend string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	// One call for each record would be locked out at once under the real quota.
	vendor := cloudflare.New(cloudflare.Options{Token: "bench", Quota: 1 << 30})
	zone := vendor.AddZone(cloudflare.ZoneSeed{Name: onCloudflare.zone, Plan: cloudflare.PlanPro})
	server := httptest.NewServer(vendor)
	defer server.Close()
	stop, err := b.replaceProvider("Starting workers", self, nil, "stock", backend, server.URL+"/client/v4/zones/"+zone+"/dns_records")
	if err != nil {
		return err
	}
	defer stop()
	c := b.recordContender(onCloudflare)
	c.slowPolls = true
	c.calls = func() (simulator.Counts, error) { return vendor.Requests(), nil }
	return b.compare(c, "peer")
}

// externalDNSArgs returns the flags of a tuned external-dns.
func (b *bench) externalDNSArgs(t target, source string) ([]string, error) {
	key, err := os.ReadFile(b.BindKeyFile)
	if err != nil {
		return nil, err
	}
	args := []string{"--kubeconfig=" + b.Kubeconfig, "--source=" + source, "--policy=sync", "--txt-owner-id=bench", "--domain-filter=" + t.zone,
		"--events", "--kube-api-qps=1000", "--kube-api-burst=1000", "--metrics-address=127.0.0.1:0"}
	if t == onBind {
		args = append(args, "--provider=rfc2136", "--rfc2136-host=127.0.0.1", "--rfc2136-port="+strconv.Itoa(b.BindPort), "--rfc2136-zone="+t.zone,
			"--rfc2136-axfr", "--rfc2136-batch-change-size=200", "--rfc2136-tsig-keyname=sandbox", "--rfc2136-tsig-secret-alg=hmac-sha256",
			"--rfc2136-tsig-secret="+string(regexp.MustCompile(`secret "(.*?)"`).FindSubmatch(key)[1]))
	} else {
		args = append(args, "--provider=cloudflare", "--cloudflare-dns-records-per-page=5000", "--batch-change-size=3500")
	}
	return args, nil
}

func (b *bench) externalDNS(t target) error {
	program, err := sandbox.ExternalDNS(b.ctx, b.Root, os.Stderr)
	if err != nil {
		return err
	}
	args, err := b.externalDNSArgs(t, "crd")
	if err != nil {
		return err
	}
	stop, err := b.replaceProvider("All records are already up to date", program,
		[]string{"CF_API_TOKEN=" + b.CloudflareToken, "CLOUDFLARE_BASE_URL=" + b.CloudflareURL}, args...)
	if err != nil {
		return err
	}
	defer stop()

	c := contender{target: t, calls: b.vendorCalls(t), answers: t == onBind, slowPolls: true, object: func(i int) client.Object {
		o := &unstructured.Unstructured{}
		_ = o.UnmarshalJSON(fmt.Appendf(nil, `{"apiVersion": "externaldns.k8s.io/v1alpha1", "kind": "DNSEndpoint", "metadata": {"namespace": %q, "name": "r%d"},
			"spec": {"endpoints": [{"dnsName": %q, "recordType": "A", "recordTTL": 300,
          "targets": [%q]}]}}`, namespace, i, t.fqdn(i), address)) // Create reports a bad one.
		return o
	}}
	if t == onCloudflare {
		c.ready = func(ctx context.Context, n int) error { return b.awaitCloudflare(ctx, t.zone, n) }
	}
	return b.compare(c, "peer")
}

// awaitCloudflare waits until the zone has n A records. It has a token of its
// own, whose calls vendorCalls leaves out.
func (b *bench) awaitCloudflare(ctx context.Context, zone string, n int) error {
	const onlooker = "onlooker"
	if _, err := b.Control(ctx, http.MethodPost, "/cloudflare/tokens", map[string]string{"value": onlooker}); err != nil {
		return err
	}
	zones, err := harness.Call(ctx, http.MethodGet, b.CloudflareURL+"/zones?name="+zone, onlooker, nil)
	if err != nil {
		return err
	}
	id := regexp.MustCompile(`"id":"(\w+)"`).FindSubmatch(zones)[1]
	return harness.Until(ctx, 10*time.Minute, func() error {
		page, err := harness.Call(ctx, http.MethodGet, fmt.Sprintf("%s/zones/%s/dns_records?type=A&per_page=5", b.CloudflareURL, id), onlooker, nil)
		if err == nil && !strings.Contains(string(page), fmt.Sprintf(`"total_count":%d`, n)) {
			err = errors.New("not all records are there")
		}
		return err
	})
}
