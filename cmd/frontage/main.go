// Command frontage is the command line of Frontage.
package main

import (
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/frontage-io/frontage/internal/version"
)

type versionCmd struct{}

func (versionCmd) Run(k *kong.Context) error {
	_, err := fmt.Fprintln(k.Stdout, version.String())
	return err
}

func main() {
	var cli struct {
		VersionFlag kong.VersionFlag `help:"Print the version." name:"version"`
		Version     versionCmd       `cmd:""                    help:"Print the version."`
	}
	k := kong.Parse(&cli, kong.Description("The command line of Frontage, a Crossplane provider for DNS."),
		kong.Vars{"version": version.String()}, kong.UsageOnError())
	k.FatalIfErrorf(k.Run())
}
