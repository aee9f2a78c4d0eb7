package rollout

import (
	"regexp"
	"strings"
)

// Flux says some things only in its conditions' messages, which reach Frontage from clusters, from Azure and from a descriptor's origin.
var (
	fluxWaiting = regexp.MustCompile(`^(Progressing|DependencyNotReady|HealthCheckCanceled) |` +
		`^(ArtifactFailed)? Source (artifact not found|is not ready|not ready)|^ New reconciliation triggered by |` +
		`^SourceNotReady .*: (latest generation of object has not been reconciled|does not have an artifact)$`)
	fluxWorking = regexp.MustCompile(`^(.*) for revision (\S+) with a timeout`)
)

// FluxWaits reports whether a Ready condition that is False means only that Flux has yet to try. The reason may be "".
func FluxWaits(reason, message string) bool { return fluxWaiting.MatchString(reason + " " + message) }

// FluxAttempt reads the message of a Kustomization's Reconciling condition, which stays after a failure. It returns "" for any other text.
// That names the revision from the first step on, whereas lastAttemptedRevision moves only once the artifact is fetched and has the path.
func FluxAttempt(message string) (revision string, checksHealth bool) {
	m := fluxWorking.FindStringSubmatch(message)
	if m == nil {
		return "", false
	}
	return strings.Clone(m[2]), m[1] == "Running health checks"
}
