package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// A Sibling is a second management cluster, with a Crossplane, a Frontage and add-ons of its own.
// Its vendors, registry and Git repository are those of a sandbox, with which it ends.
type Sibling struct {
	Env
	// Dir is its folder, which has the file env and is for Add.
	Dir string
}

// StartSibling starts one beside the sandbox that runs in dir, and returns when its packages and provider configs are healthy.
// Its logs are in a folder of its name among the sandbox's.
func StartSibling(ctx context.Context, dir, name string) (*Sibling, error) {
	first, err := layout(dir).readState()
	if err != nil {
		return nil, fmt.Errorf("cannot find a running sandbox: %w", err)
	}
	if err := first.Env.ask(ctx, "/siblings/"+url.PathEscape(name)); err != nil {
		return nil, err
	}
	l := layout(dir).sibling(name)
	second, err := l.readState()
	if err != nil {
		return nil, err
	}
	s := &Sibling{Env: second.Env, Dir: string(l)}
	for _, step := range []string{"/cluster/start", "/cluster/install"} {
		if err := s.ask(ctx, step); err != nil {
			return nil, errors.Join(err, s.Stop(context.WithoutCancel(ctx)))
		}
	}
	return s, nil
}

// Stop kills its cluster. No object is finalized.
func (s *Sibling) Stop(ctx context.Context) error { return s.ask(ctx, "/cluster/stop") }

func (l layout) sibling(name string) layout { return layout(l.run("siblings", name)) }

// openSibling makes a supervisor within this one, as yet without a cluster. It is called with changing held.
func (s *supervisor) openSibling(ctx context.Context, name string) error {
	if problems := validation.IsDNS1123Label(name); len(problems) > 0 {
		return fmt.Errorf("no sibling can be named %.100q: %s", name, strings.Join(problems, "; "))
	}
	sibling := &supervisor{shared: s.shared, layout: s.sibling(name), env: s.env}
	sibling.env.LogDir = filepath.Join(s.env.LogDir, name)
	if err := os.Mkdir(sibling.env.LogDir, 0o700); err != nil {
		return fmt.Errorf("a sibling needs a name that is not taken: %w", err)
	}
	if err := os.MkdirAll(sibling.run(), 0o700); err != nil {
		return err
	}
	s.cleanUps = append(s.cleanUps, sibling.stop)
	return sibling.open(ctx, "")
}
