package tunnel_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	v1 "github.com/frontage-io/frontage/apis/cloudflare/v1alpha1"
	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	ct "github.com/frontage-io/frontage/internal/controller/controllertest"
	"github.com/frontage-io/frontage/internal/controller/tunnel"
	cfdns "github.com/frontage-io/frontage/internal/dns/backend/cloudflare"
	"github.com/frontage-io/frontage/internal/ownership"
	"github.com/frontage-io/frontage/test/simulator"
	"github.com/frontage-io/frontage/test/simulator/cloudflare"
)

// twoTunnels returns their parts. An edit may give a rule or a route what another has.
func twoTunnels() (all []*ct.Part) {
	for i := range 2 {
		edge := fmt.Sprint("edge", i)
		all = append(all, &ct.Part{Name: edge, Empty: &v1.Tunnel{}, Fields: "name: " + edge, Edits: []string{
			"name: renamed-" + edge, "name: " + edge, "secretVersion: 1", "secretVersion: 2", "catchAll: 'http_status:503'", "catchAll: null",
			"access: {teamName: team, audTags: [tag]}", "access: null",
		}})
		for j := range 2 {
			on := "tunnelRef: {name: " + edge + "}, "
			all = append(all, &ct.Part{
				Name: fmt.Sprint("rule", i, "-", j), Empty: &v1.TunnelIngressRule{}, Fields: fmt.Sprintf("%shostname: h%d.example.com, origin: {url: 'http://a'}", on, j),
				Edits: []string{"hostname: x.example.com", "hostname: y.example.com", "pathPrefix: /api", "pathPrefix: null", "origin: {url: 'http://b'}"},
			}, &ct.Part{
				Name: fmt.Sprint("route", i, "-", j), Empty: &v1.TunnelRoute{}, Fields: fmt.Sprintf("%snetwork: 10.%d.%d.0/24", on, i, j),
				Edits: []string{"network: 10.8.0.0/16", "network: 10.9.0.0/16", "comment: one", "comment: two"},
			})
		}
	}
	return all
}

type churn struct {
	ct.Churn
	faults simulator.RandomFaults
	sim    *cloudflare.Server
}

func (c *churn) disturb() {
	switch c.Random.IntN(20) {
	case 0:
		c.Restart()
	case 1, 2, 3, 4, 5:
		f := c.faults.Next(c.Random)
		c.Note("Cloudflare gets the fault %+v", f)
		c.sim.Inject(f)
	}
}

func get[T any](c *churn, path string) T {
	req := httptest.NewRequestWithContext(c.Context(), http.MethodGet, "/client/v4/accounts/0123abcd/"+path, nil)
	req.Header.Set("Authorization", "Bearer hand")
	w := httptest.NewRecorder()
	c.sim.ServeHTTP(w, req)
	var reply struct{ Result T }
	ct.Equal(c.Rig, "the error of reading "+path, nil, json.Unmarshal(w.Body.Bytes(), &reply))
	return reply.Result
}

func ruleLine(tunnel, hostname, service string, hasPath, protected bool) string {
	return fmt.Sprintf("%s leads %s to %s (path: %t, Access: %t)", tunnel, hostname, service, hasPath, protected)
}

// atCloudflare describes each tunnel, rule and route.
func (c *churn) atCloudflare() (lines []string) {
	type rule struct {
		Hostname, Path, Service string
		OriginRequest           struct{ Access struct{ Required bool } }
	}
	type route struct {
		Network  string
		TunnelID string `json:"tunnel_id"`
	}
	names := map[string]string{}
	for _, t := range get[[]struct{ ID, Name string }](c, "cfd_tunnel?is_deleted=false") {
		name, _ := ownership.SplitName(t.Name)
		names[t.ID], lines = name, append(lines, name)
		for _, r := range get[struct{ Config struct{ Ingress []rule } }](c, "cfd_tunnel/"+t.ID+"/configurations").Config.Ingress {
			if r.Hostname != "" {
				lines = append(lines, ruleLine(name, r.Hostname, r.Service, r.Path != "", r.OriginRequest.Access.Required))
			}
		}
	}
	for _, r := range get[[]route](c, "teamnet/routes?is_deleted=false") {
		lines = append(lines, names[r.TunnelID]+" routes "+r.Network)
	}
	return slices.Sorted(slices.Values(lines))
}

// wanted is atCloudflare for the specs.
func (c *churn) wanted() (lines []string) {
	on := func(name string) v1.TunnelParameters { return c.Part(name).Object.(*v1.Tunnel).ForProvider }
	for _, p := range slices.DeleteFunc(slices.Clone(c.Parts), func(p *ct.Part) bool { return !c.Has(p) }) {
		switch o := p.Object.(type) {
		case *v1.Tunnel:
			lines = append(lines, o.ForProvider.Name)
		case *v1.TunnelIngressRule:
			r, t := o.ForProvider, on(o.ForProvider.TunnelRef.Name)
			lines = append(lines, ruleLine(t.Name, r.Hostname, r.Origin.URL, r.PathPrefix != "", t.Access != nil))
		case *v1.TunnelRoute:
			lines = append(lines, on(o.ForProvider.TunnelRef.Name).Name+" routes "+o.ForProvider.Network)
		}
	}
	return slices.Sorted(slices.Values(lines))
}

// rests checks that Cloudflare has what is wanted and no more, and that nothing more is written.
func (c *churn) rests() {
	c.Helper()
	c.sim.ClearFaults()
	c.Wait(2 * ct.Poll)
	c.Await("all to be Ready", ct.Unhealthy)
	c.Wait(2 * ct.Poll)
	ct.Equal(c.Rig, "what Cloudflare has", c.wanted(), c.atCloudflare())
	c.WritesNothing("later writes", func() { c.Wait(2 * ct.Poll) })
}

func TestTunnelsEndAsTheirResourcesSay(t *testing.T) {
	for _, seed := range ct.Seeds(10) {
		ct.RunCloud(t, fmt.Sprint(seed), ct.Cloud{Driver: cfdns.Driver(), BasePath: "/client/v4", Register: tunnel.Register}, func(r ct.CloudRig) {
			c := &churn{
				Churn: ct.Churn{CloudRig: r, Random: rand.New(rand.NewPCG(seed, 1)), Parts: twoTunnels()},
				sim:   cloudflare.New(cloudflare.Options{AccountID: "0123abcd", Token: "token"}),
			}
			c.sim.AddToken(cloudflare.Token{Value: "hand"})
			r.Serve(c.sim)
			c.CloudWrites = func() int { return c.sim.Requests().Writes }
			r.Create(&configv1.ClusterProviderConfig{}, "metadata: {name: default}, spec: {ownerID: us, %s, "+
				"cloudflare: {accountID: 0123abcd, apiTokenSecretRef: {namespace: team, name: vendor, key: token}}}", ct.Open)
			r.Lag(ct.AnyLag(c.Random))
			for _, p := range c.Shuffled() {
				c.disturb()
				c.Add(p)
			}
			for range 30 {
				c.disturb()
				c.Step()
			}
			c.Await("the deletions", c.Leaving)
			for _, p := range c.Shuffled() {
				if strings.HasPrefix(p.Name, "edge") {
					c.Add(p)
				} else {
					c.Edit(p, p.Fields)
				}
			}
			c.rests()
			c.Rebuild()
			c.RemoveAll(c.disturb)
			c.rests()
		})
	}
}
