// Command sandbox starts and stops Frontage's local sandbox. The Makefile's up,
// down and demo run it.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/frontage-io/frontage/test/sandbox"
)

type cli struct {
	Root string `default:"."        help:"The repository's root."         type:"existingdir"`
	Dir  string `default:".sandbox" help:"The folder for the sandbox's state."`
	With string `help:"Real programs to add, separated by spaces: ${addOns}."`

	Up        upCommand        `cmd:"" help:"Start the sandbox, or bring it up to date with the code."`
	Down      downCommand      `cmd:"" help:"Stop the sandbox."`
	Demo      demoCommand      `cmd:"" help:"Start the sandbox, and show Frontage at work."`
	Fetch     fetchCommand     `cmd:"" help:"Fetch and build the programs that the sandbox needs."`
	Supervise superviseCommand `cmd:"" hidden:""`
}

func main() {
	// Later signals are caught too, so that a second Ctrl-C does not cut the
	// clean-up short.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	var c cli
	k := kong.Parse(&c, kong.Name("sandbox"), kong.Vars{"addOns": strings.Join(sandbox.AddOns(), ", ")}, kong.BindTo(ctx, (*context.Context)(nil)))
	err := k.Run(&c)
	if err != nil && ctx.Err() != nil {
		k.Fatalf("interrupted")
	}
	stop()
	k.FatalIfErrorf(err)
}

func (c *cli) up(ctx context.Context) (*sandbox.Env, error) {
	began := time.Now()
	env, err := sandbox.Up(ctx, sandbox.Options{Root: c.Root, Dir: c.Dir, Progress: os.Stdout, With: strings.Fields(c.With)})
	if err == nil {
		fmt.Printf("The sandbox is ready after %s\n", time.Since(began).Round(time.Second))
	}
	return env, err
}

func (c *cli) printHints() {
	fmt.Printf(`
To explore:  . %s
             kubectl get frontage --all-namespaces
             dig @127.0.0.1 -p "$SANDBOX_BIND_PORT" -k "$SANDBOX_BIND_KEY" example.org AXFR
To stop:     make down
`, filepath.Join(c.Dir, "env"))
}

type upCommand struct{}

func (upCommand) Run(ctx context.Context, c *cli) error {
	if _, err := c.up(ctx); err != nil {
		return err
	}
	c.printHints()
	return nil
}

type downCommand struct{}

func (downCommand) Run(ctx context.Context, c *cli) error {
	return sandbox.Down(ctx, c.Dir)
}

type fetchCommand struct{}

func (fetchCommand) Run(ctx context.Context, c *cli) error {
	return sandbox.Fetch(ctx, c.Root, os.Stdout, strings.Fields(c.With)...)
}

type superviseCommand struct {
	Generation string `required:""`
}

func (s superviseCommand) Run(ctx context.Context, c *cli) error {
	return sandbox.Supervise(ctx, c.Root, c.Dir, s.Generation, os.Stdin)
}
