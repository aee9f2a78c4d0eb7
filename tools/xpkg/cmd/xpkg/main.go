// Command xpkg builds Frontage's packages, and can push them. Run it from the
// repository's root, or through make xpkg, make xpkg-push and make release.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/google/go-containerregistry/pkg/authn"
	"golang.org/x/mod/semver"

	"github.com/frontage-io/frontage/test/sandbox/cache"
	"github.com/frontage-io/frontage/tools/xpkg"
)

const maxTag = 128

type command struct {
	Registry string   `default:"${registry}" help:"Registry and path that the packages are for."`
	Version  string   `help:"Semantic version, which is also the tag." required:""`
	Archs    []string `default:"amd64" enum:"amd64,arm64" help:"Architectures, separated by spaces." sep:" "`
	Out      string   `default:"_output" help:"Folder for the .xpkg files." type:"path"`
	Push     bool     `help:"Push the packages once all are built."`

	Release      bool     `help:"Also write install manifests, the command line and checksums to the folder release in --out."`
	CLIPlatforms []string `default:"linux/amd64 linux/arm64" enum:"linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64" help:"Platforms of the command line, separated by spaces." name:"cli-platforms" sep:" "`
}

func main() {
	k := kong.Parse(&command{}, kong.Name("xpkg"), kong.Vars{"registry": xpkg.DefaultRegistry})
	k.FatalIfErrorf(k.Run())
}

// Validate refuses bad input before minutes go into building.
func (c *command) Validate() error {
	if c.Version == "" || semver.Canonical(c.Version) != c.Version {
		return fmt.Errorf("version %q is not like v1.2.3 or v1.2.3-rc.1, which Crossplane needs to resolve dependencies", c.Version)
	}
	if len(c.Archs) == 0 {
		return fmt.Errorf("no architecture is given; use %q or %q", "amd64", "amd64 arm64")
	}
	if len(c.Version) > maxTag {
		return fmt.Errorf("version has %d characters, and a tag may have %d", len(c.Version), maxTag)
	}
	if c.Release && len(c.CLIPlatforms) == 0 {
		return fmt.Errorf("no platform is given for the command line; use one or more like %q", "linux/amd64")
	}
	_, err := xpkg.Provider.In(c.Registry)
	return err
}

func (c *command) Run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	root, err := os.Getwd()
	if err != nil {
		return err
	}
	tools, err := cache.Open(os.Stderr)
	if err != nil {
		return err
	}
	b := xpkg.Builder{Root: root, Out: c.Out, Registry: c.Registry, Version: c.Version, Archs: c.Archs}
	b.CLI, err = tools.Build(ctx, root, cache.CrossplaneCLI)
	if err != nil {
		return err
	}
	fmt.Printf("Compiling %s for %s\n", c.Version, strings.Join(c.Archs, " and "))
	if err := b.Compile(ctx); err != nil {
		return err
	}

	var packages []xpkg.Built
	for _, p := range xpkg.Packages() {
		built, err := b.Build(ctx, p)
		if err != nil {
			return err
		}
		for _, file := range built.Files {
			fmt.Println("Built", filepath.Join(c.Out, file))
		}
		packages = append(packages, built)
	}
	// Before the push, so that a failure here publishes nothing.
	if c.Release {
		fmt.Println("Compiling the command line for", strings.Join(c.CLIPlatforms, " and "))
		dir := filepath.Join(c.Out, "release")
		if err := b.WriteRelease(ctx, dir, c.CLIPlatforms); err != nil {
			return err
		}
		fmt.Println("Wrote", dir)
	}
	if !c.Push {
		return nil
	}
	solver, err := b.BuildSolver(ctx)
	if err != nil {
		return err
	}
	image, err := b.PushSolver(ctx, solver, authn.DefaultKeychain)
	if err != nil {
		return err
	}
	fmt.Println("Pushed", image)
	for _, built := range packages {
		image, err := b.Push(ctx, built, c.Version)
		if err != nil {
			return err
		}
		fmt.Println("Pushed", image)
	}
	return nil
}
