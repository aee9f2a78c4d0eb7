// Command tool prints the path of a tool pinned under tools/, building it into
// the user's cache if need be. Run it from the repository's root.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/frontage-io/frontage/test/sandbox/cache"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "tool:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	c, err := cache.Open(os.Stderr)
	if err != nil {
		return err
	}
	var names []string
	for _, tool := range cache.GoTools() {
		if len(args) == 1 && args[0] == tool.Name {
			path, err := c.Build(ctx, ".", tool)
			if err == nil {
				fmt.Println(path)
			}
			return err
		}
		names = append(names, tool.Name)
	}
	return fmt.Errorf("want one argument out of %q", names)
}
