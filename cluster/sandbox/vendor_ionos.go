package sandbox

import (
	"context"
	"fmt"

	"github.com/frontage-io/frontage/cluster/sandbox/sim"
	"github.com/frontage-io/frontage/cluster/sandbox/sim/ionos"
)

// IONOSEnv says how to reach the IONOS simulator, which serves ionos.example.
type IONOSEnv struct {
	// IONOSDNSURL ends in /dns.
	IONOSDNSURL string
	IONOSToken  string
	// IONOSHandToken is for acting by hand. It spends none of the quota.
	IONOSHandToken string
}

const ionosSpec = `{
  ownerID: sandbox,
  zones: [{name: ionos.example}],
  ionos: {
    dnsEndpoint: %q,
    tokenSecretRef: {namespace: crossplane-system, name: ionos, key: token}}}`

func startIONOS(ctx context.Context, s *supervisor) (vendor, error) {
	const token, handToken = "sandbox-ionos-token", "sandbox-ionos-hand-token"
	server := ionos.New(ionos.Options{Tokens: []string{token}, Unmetered: []string{handToken}, Zones: []string{"ionos.example"}})
	addr, err := s.serve(ctx, server)
	if err != nil {
		return vendor{}, err
	}
	url := "http://" + addr + "/dns"
	s.env.IONOSEnv = IONOSEnv{IONOSDNSURL: url, IONOSToken: token, IONOSHandToken: handToken}
	return vendor{
		name:      "ionos",
		secret:    fmt.Sprintf("{token: %q}", token),
		spec:      fmt.Sprintf(ionosSpec, url),
		variables: map[string]string{"SANDBOX_IONOS_DNS_URL": url, "SANDBOX_IONOS_TOKEN": token},
		requests:  func(context.Context) (sim.Counts, error) { return server.Requests(), nil },
		endpoint:  url,
		control:   server.Control(),
	}, nil
}
