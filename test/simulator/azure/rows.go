package azure

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Shape is how a row's statuses give their messages.
type Shape string

// Shapes.
const (
	// Conditions is Resource Manager's statusConditions, and the default.
	Conditions Shape = "conditions"
	// Flat is one message for each status.
	Flat Shape = "flat"
)

// A Row is a Flux configuration with a Git source and one kustomization,
// "main". Properties makes any other.
type Row struct {
	// Subscription, ResourceGroup, Cluster and Name identify the row. The first
	// two default to the simulator's.
	Subscription  string `json:"subscription,omitempty"`
	ResourceGroup string `json:"resourceGroup,omitempty"`
	Cluster       string `json:"cluster"`
	Name          string `json:"name"`
	// ID replaces the ID that they give, unchecked.
	ID *string `json:"id,omitempty"`

	URL    string `json:"url,omitempty"`
	Branch string `json:"branch,omitempty"`
	Path   string `json:"path,omitempty"`
	// Commit is the hash that was downloaded, and Applied, if it differs, the one that runs.
	Commit  string `json:"commit,omitempty"`
	Applied string `json:"applied,omitempty"`
	// State is a complianceState. The default is Compliant.
	State string `json:"state,omitempty"`
	// Message is what the kustomization says unless it is Compliant.
	Message string `json:"message,omitempty"`
	Shape   Shape  `json:"shape,omitempty"`
	// ConnectivityStatus is that of an Arc cluster, by default Connected, and PowerState
	// that of one whose ID says AKS, by default Running. One row sets it for its cluster.
	ConnectivityStatus string `json:"connectivityStatus,omitempty"`
	PowerState         string `json:"powerState,omitempty"`
	// ClusterHidden leaves the cluster itself out, as a role that cannot read it does.
	ClusterHidden bool `json:"clusterHidden,omitempty"`
	// Properties replace those of the same name, unchecked.
	Properties map[string]json.RawMessage `json:"properties,omitempty"`
}

type storedRow struct {
	Row
	columns    map[string]string
	properties json.RawMessage
	// cluster is the row of a configuration's cluster, if its ID names one.
	cluster *storedRow
}

func (r Row) validate() error {
	switch {
	case r.Cluster == "" || r.Name == "":
		return errors.New("a row needs a cluster and a name")
	case r.Subscription != "" && !guidPattern.MatchString(r.Subscription):
		return fmt.Errorf("the subscription %q is not a GUID", r.Subscription)
	case !slices.Contains([]Shape{"", Conditions, Flat}, r.Shape):
		return fmt.Errorf("the shape %q is neither %s nor %s", r.Shape, Conditions, Flat)
	}
	return nil
}

func (s *Server) rowID(r Row) string {
	return fmt.Sprintf("/subscriptions/%s/resourceGroups/%s/providers/Microsoft.Kubernetes/connectedClusters/%s"+
		"/providers/Microsoft.KubernetesConfiguration/fluxConfigurations/%s",
		cmp.Or(r.Subscription, s.opts.SubscriptionID), cmp.Or(r.ResourceGroup, s.opts.ResourceGroup), r.Cluster, r.Name)
}

func (s *Server) storeRow(r Row) {
	id, subscription := s.rowID(r), strings.ToLower(cmp.Or(r.Subscription, s.opts.SubscriptionID))
	row := &storedRow{Row: r, properties: r.render(s.opts.Now()), columns: map[string]string{
		"id": *cmp.Or(r.ID, &id), "name": r.Name, "type": "microsoft.kubernetesconfiguration/fluxconfigurations",
		"subscriptionId": subscription, "resourceGroup": strings.ToLower(cmp.Or(r.ResourceGroup, s.opts.ResourceGroup)),
	}}
	row.cluster = clusterOf(row)
	s.graph.rows[strings.ToLower(id)] = row
}

type object = map[string]any

func (r Row) render(now time.Time) json.RawMessage {
	at, branch, state := now.UTC().Format(time.RFC3339), cmp.Or(r.Branch, "main"), cmp.Or(r.State, "Compliant")
	condition := func(name, status, reason, message string) object {
		return object{"type": name, "status": status, "reason": reason, "message": message, "lastTransitionTime": at}
	}
	// Ready is the last of the conditions.
	status := func(kind, name, state string, conditions ...object) object {
		o := object{"kind": kind, "name": name, "namespace": "flux-system", "complianceState": state, "appliedBy": nil}
		if r.Shape == Flat {
			o["message"] = conditions[len(conditions)-1]["message"]
		} else {
			o["statusConditions"] = conditions
		}
		return o
	}
	building := "Building manifests for revision " + branch + "@sha1:" + r.Commit + " with a timeout of 10m0s"
	conditions := []object{condition("Ready", "True", "ReconciliationSucceeded", "Applied revision: "+branch+"@sha1:"+cmp.Or(r.Applied, r.Commit))}
	switch {
	case r.Commit == "":
		conditions = []object{condition("Ready", "False", "ArtifactFailed", cmp.Or(r.Message, "Source artifact not found, retrying in 30s"))}
	case state == "Non-Compliant":
		conditions = []object{
			condition("Reconciling", "True", "ProgressingWithRetry", building), condition("Ready", "False", "BuildFailed", cmp.Or(r.Message, "kustomize build failed")),
		}
	case state != "Compliant" && state != "Suspended":
		conditions = []object{
			condition("Reconciling", "True", "Progressing", building), condition("Ready", "Unknown", "Progressing", cmp.Or(r.Message, "Reconciliation in progress")),
		}
	}
	p := object{
		"sourceKind": "GitRepository", "scope": "cluster", "namespace": "flux-system", "provisioningState": "Succeeded", "suspend": state == "Suspended",
		"gitRepository":  object{"url": r.URL, "repositoryRef": object{"branch": branch, "tag": nil, "semver": nil, "commit": nil}},
		"kustomizations": object{"main": object{"name": "main", "path": r.Path, "prune": true, "dependsOn": nil}},
		"bucket":         nil, "complianceState": state, "sourceSyncedCommitId": nil, "sourceUpdatedAt": at, "statusUpdatedAt": at,
	}
	statuses := []object{status("Kustomization", r.Name+"-main", state, conditions...)}
	if revision := branch + "@sha1:" + r.Commit; r.Commit != "" {
		p["sourceSyncedCommitId"] = revision
		stored := "stored artifact for revision '" + revision + "'"
		statuses = append(statuses, status("GitRepository", r.Name, "Compliant",
			condition("ArtifactInStorage", "True", "Succeeded", stored), condition("Ready", "True", "Succeeded", stored)))
	}
	p["statuses"] = statuses
	for name, value := range r.Properties {
		p[name] = value
	}
	data, _ := json.Marshal(p) // It is plain data.
	return data
}
