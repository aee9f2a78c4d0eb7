package e2e

import (
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	dnsv1 "github.com/frontage-io/frontage/apis/dns/v1alpha1"
)

func TestCompositionGuide(t *testing.T) {
	t.Parallel()
	tm := team{t, "web-team"}
	g := tm.guide("compositions.md")
	g.dir = box.Root
	g.run("Install the kind", "Use it")

	app := tm.parse("{apiVersion: platform.example.org/v1alpha1, kind: WebApp, metadata: {name: tickets}}")
	status := as[struct {
		Status struct {
			Public   compositev1.PublicServiceStatus
			Internal compositev1.DNSRecordStatus
		}
	}](tm, app).Status
	bind, cloudflare := tm.vendor("bind"), tm.vendor("cloudflare")
	tm.equal("URL", "https://tickets.example.com", status.Public.URL)
	tm.answers(cloudflare, "tickets.example.com", "CNAME", status.Public.CNAME)
	tm.answers(bind, "tickets.example.org", "A", "192.0.2.30")
	if len(status.Internal.Integrations) != 1 {
		t.Fatalf("status.internal is %+v; want one integration", status.Internal)
	}
	record := tm.object("Record", status.Internal.Integrations[0].Record, "")
	tm.equal("the platform's TTL", new(int32(60)), as[dnsv1.Record](tm, record).ForProvider.TTL)

	// The later step is well, and must not hide this.
	tm.patch(app, "spec: {public: {hostname: other.example.com}}")
	tm.await(app, "Configured=False/Forbidden", "spec.public", "allowedRoutes")

	tm.patch(app, "spec: {public: null}")
	tm.await(app, "Configured=True")
	tm.answers(cloudflare, "tickets.example.com", "CNAME")
	tm.equal("the part that stays", []string{"192.0.2.30"}, bind.lookup("tickets.example.org", "A"))

	g.run("Remove it")
	tm.answers(bind, "tickets.example.org", "A")
}

func TestEveryCompositionRenders(t *testing.T) {
	t.Parallel()
	tm := team{T: t}
	free, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	tm.must(err)
	_, port, _ := strings.Cut(free.Addr().String(), ":")
	tm.must(free.Close())
	out := t.TempDir()
	// Go's caches and the built tools are in the real home.
	g := tm.guide("compositions.md", "PORT="+port, "OUT="+out, "HOME="+os.Getenv("HOME"))
	g.dir = box.Root
	g.run("Render without Docker")

	rendered := []string{"webapp"}
	for _, pkg := range []string{"configuration", "claims"} {
		entries, err := os.ReadDir(filepath.Join(box.Root, "package", pkg))
		tm.must(err)
		for _, e := range entries {
			if e.IsDir() {
				rendered = append(rendered, pkg+"/"+e.Name())
			}
		}
	}
	got := map[string]string{}
	for _, name := range rendered {
		text, err := os.ReadFile(filepath.Join(out, name+".yaml"))
		tm.must(err)
		var kinds []string
		for manifest := range strings.SplitSeq(string(text), "\n---\n") {
			if o := tm.parse(manifest); o.GetAnnotations()["crossplane.io/composition-resource-name"] != "" {
				kinds = append(kinds, o.GetKind())
			}
		}
		slices.Sort(kinds)
		got[name] = strings.Join(slices.Compact(kinds), " ")
	}
	tm.equal("composed kinds", map[string]string{
		"webapp": "Record TunnelIngressRule",

		"configuration/argotunnel":           "Tunnel",
		"configuration/azureresourcegraph":   "FluxInventory ProviderConfig",
		"configuration/clusterexternaldns":   "ClusterRoleBinding Deployment ServiceAccount",
		"configuration/deploymentdescriptor": "RolloutSummary",
		"configuration/dnsrecord":            "Record",
		"configuration/externaldns":          "Deployment RoleBinding ServiceAccount",
		"configuration/ionoscloudcluster":    "IPBlock",
		"configuration/ionoscloudmachine":    "FirewallRule IPBlock NIC Server Volume",
		"configuration/publicservice":        "TunnelIngressRule",

		"configuration/ionoscloudclustertemplate": "",
		"configuration/ionoscloudmachinetemplate": "",

		"claims/deploymentdescriptor": "RolloutSummary",
		"claims/dnsrecord":            "Record",
		"claims/externaldns":          "Deployment RoleBinding ServiceAccount",
		"claims/publicservice":        "TunnelIngressRule",
	}, got)
}
