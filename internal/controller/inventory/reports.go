package inventory

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/azureapi"
	"github.com/frontage-io/frontage/internal/rollout"
)

// These are the limits of a Reconciler's fields.
const maxHostName, maxHostID, maxReconcilerName, maxEndpoint = 253, 1024, 512, 2048

var (
	// configurationID gives the cluster's ID, its name, and the configuration's name.
	configurationID = regexp.MustCompile(`^(/subscriptions/[^/]+/resourcegroups/[^/]+/providers/.+/([^/]+))` +
		`/providers/microsoft\.kubernetesconfiguration/fluxconfigurations/([^/]+)$`)
	// userInfo also matches a password with a slash, which a URL parser would take for a path.
	userInfo  = regexp.MustCompile(`^([a-zA-Z+]+://)(?:[^/]*:.*|[^/]*)@`)
	notInName = regexp.MustCompile(`[^a-z0-9]+`)
)

// reportName must never change. The hint is for people.
func reportName(hint string, identity ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", identity))
	return strings.TrimLeft(fmt.Sprintf("%s-%x", strings.Trim(fmt.Sprintf("%.42s", notInName.ReplaceAllString(hint, "-")), "-"), sum[:10]), "-")
}

// A host is a cluster, as reports name it.
type host struct{ id, name string }

func (h host) report(kind, reconciler, endpoint, storage string, d v1.Deployment) v1.ReconcilerSpec {
	return v1.ReconcilerSpec{
		HostID: h.id, HostName: h.name, ReconcilerType: kind, ReconcilerName: fmt.Sprintf("%.*s", maxReconcilerName, reconciler),
		ManifestsEndpoint: endpoint, ManifestsStorageType: storage, Deployment: &d,
	}
}

// endpointOf returns the endpoint of a source's folder, or "" if its address is of no use.
func endpointOf(address, ref, folder string) string {
	endpoint, err := rollout.GitEndpoint(address, ref, folder)
	if err != nil || len(endpoint) > maxEndpoint || strings.HasPrefix(endpoint, rollout.TargetEndpoint()) {
		return ""
	}
	return endpoint
}

// addReports adds all the reports of a row by name, or else none.
func addReports(to map[string]v1.ReconcilerSpec, inventory string, row azureapi.FluxConfiguration) error {
	id, p := strings.ToLower(row.ID), row.Properties // Azure spells one ID in several cases.
	m := configurationID.FindStringSubmatch(id)
	if m == nil || len(m[1]) > maxHostID || len(m[2]) > maxHostName {
		return errors.New("its id is not that of a cluster's Flux configuration")
	}
	host, name := host{id: m[1], name: m[2]}, m[3]
	reports := map[string]v1.ReconcilerSpec{}
	add := func(kind, reconciler, endpoint, storage string, d v1.Deployment, identity ...string) {
		reports[reportName(host.name+"-"+name, append([]string{inventory, id}, identity...)...)] = host.report(kind, reconciler, endpoint, storage, d)
	}

	storage, address, ref := sourceOf(p)
	keys, t := slices.Collect(maps.Keys(p.Kustomizations)), newTree(name, p)
	if len(keys) == 0 {
		keys = []string{""} // The cluster subscribes to the source, so it is shown.
	}
	for _, key := range keys {
		endpoint := endpointOf(address, ref, p.Kustomizations[key].Path)
		if endpoint == "" {
			return errors.New("its source has no usable address")
		}
		add("arc", strings.TrimSuffix(name+"/"+key, "/"), endpoint, storage, t.ownStatus(key), key)
	}
	for i := range p.Statuses {
		if s := &p.Statuses[i]; t.isTarget(s) {
			add("flux", s.Name, targetOf(s.Name), "git", t.targetStatus(s), s.Namespace, s.Name)
		}
	}
	maps.Copy(to, reports)
	return nil
}

// sourceOf is locate for a configuration's source.
func sourceOf(p azureapi.FluxProperties) (storage, address, ref string) {
	s := map[string]azureapi.FluxSource{"bucket": p.Bucket, "azureblob": p.AzureBlob, "ocirepository": p.OCIRepository}
	source, found := s[strings.ToLower(p.SourceKind)]
	if !found {
		source = p.GitRepository
	}
	return locate(p.SourceKind, source)
}

// locate returns a source's address without credentials, and what stands for the branch.
func locate(kind string, s azureapi.FluxSource) (storage, address, ref string) {
	switch r := s.RepositoryRef; strings.ToLower(kind) {
	case "bucket":
		return "bucket", bare(s.URL) + "/" + s.BucketName, ""
	case "azureblob":
		return "blob", bare(s.URL) + "/" + s.ContainerName, ""
	case "ocirepository":
		return "oci", bare(s.URL), cmp.Or(r.Semver, r.Tag, r.Digest, "latest")
	default:
		// A pinned commit is still one of its branch.
		return "git", bare(s.URL), cmp.Or(r.Semver, r.Tag, r.Branch, r.Commit, "master")
	}
}

// bare drops the user, the password and the query, which may be a signature.
func bare(address string) string {
	address, _, _ = strings.Cut(userInfo.ReplaceAllString(strings.TrimSpace(address), "$1"), "?")
	return address
}

// targetOf returns the endpoint of the deployment target that a Kustomization is named after, or "".
func targetOf(name string) string {
	parts := strings.Split(name, ".")
	if n := len(parts); n != 3 && n != 5 && n != 6 || slices.Contains(parts, "") || len(name) > maxHostName {
		return ""
	}
	return rollout.TargetEndpoint(parts[:min(len(parts), 5)]...)
}
