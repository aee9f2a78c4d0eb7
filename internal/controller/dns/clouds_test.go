package dns_test

import (
	"net/http"

	"github.com/frontage-io/frontage/internal/clients/driver"
	"github.com/frontage-io/frontage/internal/dns/backend/azure"
	"github.com/frontage-io/frontage/internal/dns/backend/cloudflare"
	"github.com/frontage-io/frontage/internal/dns/backend/desec"
	"github.com/frontage-io/frontage/internal/dns/backend/gcore"
	"github.com/frontage-io/frontage/internal/dns/backend/ionos"
	"github.com/frontage-io/frontage/internal/dns/backend/route53"
	"github.com/frontage-io/frontage/test/simulator"
	azuresim "github.com/frontage-io/frontage/test/simulator/azure"
	cfsim "github.com/frontage-io/frontage/test/simulator/cloudflare"
	desecsim "github.com/frontage-io/frontage/test/simulator/desec"
	gcoresim "github.com/frontage-io/frontage/test/simulator/gcore"
	ionossim "github.com/frontage-io/frontage/test/simulator/ionos"
	route53sim "github.com/frontage-io/frontage/test/simulator/route53"
)

// The rig's Secret has one value, which is all parts of every credential.
const (
	token    = "token"
	tokenRef = "{namespace: team, name: vendor, key: token}"
	azureID  = "11111111-1111-4111-8111-111111111111"
	zoneName = "example.com"
)

type cloudSimulator interface {
	http.Handler
	Inject(simulator.Fault)
	ClearFaults()
	Requests() simulator.Counts
}

// A cloud is a DNS vendor that has a simulator.
type cloud struct {
	driver   driver.Driver
	basePath string
	// block is its part of a config.
	block string
	start func() cloudSimulator
}

var clouds = []cloud{
	{cloudflare.Driver(), "/client/v4", "cloudflare: {accountID: 0123abcd, apiTokenSecretRef: " + tokenRef + "}", func() cloudSimulator {
		return cfsim.New(cfsim.Options{AccountID: "0123abcd", Token: token, Zones: []cfsim.ZoneSeed{{Name: zoneName}}})
	}},
	{route53.Driver(), "", "route53: {accessKey: {idSecretRef: " + tokenRef + ", secretRef: " + tokenRef + "}}", func() cloudSimulator {
		s := route53sim.New(route53sim.Options{Key: route53sim.Key{ID: token, Secret: token}})
		s.AddZone(route53sim.ZoneSeed{Name: zoneName})
		return s
	}},
	{
		azure.Driver(), "",
		"azure: {tenantID: " + azureID + ", clientID: " + azureID + ", subscriptionID: " + azureID + ", resourceGroup: dns, clientSecretRef: " + tokenRef + "}",
		func() cloudSimulator {
			return azuresim.New(azuresim.Options{
				TenantID: azureID, ClientID: azureID, ClientSecret: token, SubscriptionID: azureID, ResourceGroup: "dns", Zones: []azuresim.ZoneSeed{{Name: zoneName}},
			})
		},
	},
	{ionos.Driver(), "/dns", "ionos: {tokenSecretRef: " + tokenRef + "}", func() cloudSimulator {
		return ionossim.New(ionossim.Options{Tokens: []string{token}, Zones: []string{zoneName}})
	}},
	{gcore.Driver(), "/dns", "gcore: {apiTokenSecretRef: " + tokenRef + "}", func() cloudSimulator {
		return gcoresim.New(gcoresim.Options{Tokens: []string{token}, Zones: []string{zoneName}})
	}},
	{desec.Driver(), "/api/v1", "desec: {tokenSecretRef: " + tokenRef + "}", func() cloudSimulator {
		return desecsim.New(desecsim.Options{Tokens: []string{token}, Zones: []string{zoneName}})
	}},
}
