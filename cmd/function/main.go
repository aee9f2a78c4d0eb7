// Command function serves Frontage's composition functions.
package main

import (
	"github.com/alecthomas/kong"
	function "github.com/crossplane/function-sdk-go"

	"github.com/frontage-io/frontage/functions"
	"github.com/frontage-io/frontage/internal/version"
)

type flags struct {
	Version kong.VersionFlag `help:"Print the version."`
	Debug   bool             `env:"DEBUG" help:"Log each call." short:"d"`

	Network            string `default:"tcp" help:"Network to listen on."`
	Address            string `default:":9443" env:"ADDRESS" help:"Address for gRPC."`
	MetricsAddress     string `default:":8080" env:"METRICS_ADDRESS" help:"Address for /metrics, or empty for none."`
	TLSCertsDir        string `env:"TLS_SERVER_CERTS_DIR" help:"Folder with tls.crt, tls.key and ca.crt."`
	Insecure           bool   `help:"Serve without TLS, for crossplane render."`
	MaxRecvMessageSize int    `default:"16" help:"Largest request in MiB. It holds every provider config that a composite can see."`
}

func main() {
	var f flags
	k := kong.Parse(&f, kong.Description("Frontage's composition functions."), kong.Vars{"version": version.String()})
	log, err := function.NewLogger(f.Debug)
	k.FatalIfErrorf(err)
	k.FatalIfErrorf(function.Serve(functions.NewServer(log),
		function.Listen(f.Network, f.Address), function.WithMetricsServer(f.MetricsAddress),
		function.MTLSCertificates(f.TLSCertsDir), function.Insecure(f.Insecure),
		function.MaxRecvMessageSize(f.MaxRecvMessageSize<<20)))
}
