package sandbox

import (
	"context"
	"errors"
	"net/http"
	"net/http/cgi" //nolint:gosec // Go has not passed on a Proxy header since 1.6.3.
	"os"
	"os/exec"
	"path/filepath"

	"github.com/frontage-io/frontage/test/sandbox/proc"
)

// gitEnv keeps the user's and the machine's settings from Git.
var gitEnv = []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}

// serveGit serves the repository over HTTP, as Flux reads no files. It is not found until createRepository.
func (s *supervisor) serveGit(ctx context.Context) error {
	s.repository = s.run("git", "gitops.git")
	addr, err := s.serve(ctx, handler(func(w http.ResponseWriter, r *http.Request) error {
		git, err := exec.LookPath("git")
		if err != nil {
			return err
		}
		// Package cgi refuses the chunked body of a large push, which Git itself can read to its end.
		r.TransferEncoding = nil
		env := append([]string{"GIT_PROJECT_ROOT=" + filepath.Dir(s.repository), "GIT_HTTP_EXPORT_ALL=1"}, gitEnv...)
		(&cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: env}).ServeHTTP(w, r)
		return nil
	}))
	s.env.GitURL = "http://" + addr + "/" + filepath.Base(s.repository)
	return err
}

// firstCommit gives main a commit, which Flux and git clone both want.
const firstCommit = `
git init --quiet --bare --initial-branch=main
git config http.receivepack true
commit=$(git -c user.name=Sandbox -c user.email=sandbox@example.org commit-tree -m 'Start the repository' "$(git mktree </dev/null)")
git update-ref refs/heads/main "$commit"`

// createRepository leaves alone one that exists, so that a rebuilt cluster finds what was pushed.
func (s *supervisor) createRepository(ctx context.Context) error {
	if _, err := os.Stat(s.repository); err == nil {
		return nil
	}
	if err := os.MkdirAll(s.repository, 0o700); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, "sh", "-ec", firstCommit)
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "GIT_DIR=" + s.repository}, gitEnv...)
	if _, err := proc.Run(cmd); err != nil {
		return errors.Join(err, os.RemoveAll(s.repository))
	}
	return nil
}
