package ionos

import (
	"context"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	v1 "github.com/frontage-io/frontage/apis/ionos/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/cache"
	"github.com/frontage-io/frontage/internal/clients/ionosapi"
	"github.com/frontage-io/frontage/internal/fault"
	"github.com/frontage-io/frontage/internal/ownership"
)

// errContradicted means that a listing lacks what another call has shown.
var errContradicted = fault.Unavailable.Errorf("IONOS's replies disagree on what exists, so nothing is changed; the call is retried")

// doubleChecked returns a cache's read that asks a second time when it is the
// first, or when something has gone since the last, and keeps the fuller reply.
func doubleChecked[T any](read func(context.Context) (T, error), paths func(T) []string) func(context.Context, T) (T, error) {
	known := false
	return func(ctx context.Context, last T) (T, error) {
		now, err := read(ctx)
		if err != nil || known && sets.New(paths(now)...).HasAll(paths(last)...) {
			return now, err
		}
		again, err := read(ctx)
		if err != nil {
			return again, err
		}
		known = true
		if len(paths(again)) < len(paths(now)) {
			return now, nil
		}
		return again, nil
	}
}

// readContents returns a cache's read that believes a 404 only if the list of datacenters agrees.
func (a *account) readContents(id string) func(context.Context, *ionosapi.Contents) (*ionosapi.Contents, error) {
	read := doubleChecked(func(ctx context.Context) (*ionosapi.Contents, error) { return a.api.Contents(ctx, id) }, (*ionosapi.Contents).Paths)
	return func(ctx context.Context, last *ionosapi.Contents) (*ionosapi.Contents, error) {
		dc, err := read(ctx, last)
		if err != nil || dc != nil {
			return dc, err
		}
		all, err := a.datacenters.Get(ctx, 0)
		if byID(all, id) != nil {
			return nil, errContradicted
		}
		return nil, err
	}
}

// contradicted has the listings read again, which have left something out.
func (loc *locator) contradicted() error {
	loc.expire(loc.at.DatacenterID)
	return errContradicted
}

// confirmAbsent asks for the thing at a path, unless that is not known.
func (loc *locator) confirmAbsent(ctx context.Context, path string) error {
	if path == "" {
		return nil
	}
	exists, err := loc.api.Exists(ctx, path)
	if exists {
		return loc.contradicted()
	}
	return err
}

// confirm checks the absence that a plan rests on, by other calls than the one that showed it.
func (pc *planContext) confirm(ctx context.Context, p plan) error {
	switch {
	case pc.makesThing(p):
		return pc.confirmNew(ctx, p.write.Collection)
	case p.empty != "":
		return pc.confirmEmpty(ctx, p.empty)
	default:
		return nil
	}
}

// confirmNew makes sure that a collection has no thing of the resource's yet.
func (pc *planContext) confirmNew(ctx context.Context, collection string) error {
	names, err := pc.api.Names(ctx, collection)
	if slices.ContainsFunc(names, func(name string) bool { return pc.owner.Claims(ownership.MarkerIn(name)) }) {
		return pc.contradicted()
	}
	return err
}

// confirmEmpty makes sure that a datacenter holds nothing.
func (pc *planContext) confirmEmpty(ctx context.Context, datacenter string) error {
	for _, collection := range []string{"/servers", "/volumes", "/lans"} {
		names, err := pc.api.Names(ctx, datacenter+collection)
		if err != nil {
			return err
		}
		if len(names) > 0 {
			return pc.contradicted()
		}
	}
	return nil
}

// wasDeleted reports whether IONOS has carried out a request to delete the datacenter or IP block at a path.
func (a *account) wasDeleted(ctx context.Context, path string, maxAge time.Duration) (bool, error) {
	text := path
	if strings.HasPrefix(path, ionosapi.IPBlocksPath) {
		text = ionosapi.IPBlocksPath // One call serves all blocks.
	}
	a.mu.Lock()
	m := a.deletions[text]
	if m == nil {
		m = cache.Of(func(ctx context.Context) ([]string, error) { return a.api.Deleted(ctx, text) })
		a.deletions[text] = m
	}
	a.mu.Unlock()
	paths, err := m.Get(ctx, maxAge)
	return slices.ContainsFunc(paths, func(p string) bool { return strings.EqualFold(p, path) }), err
}

// pathOf returns where the resource last had its thing, or "" if that cannot be told.
func (loc *locator) pathOf(id string) string {
	dc := ionosapi.DatacentersPath + "/" + loc.at.DatacenterID
	switch r := loc.mg.(type) {
	case *v1.Datacenter:
		return ionosapi.DatacentersPath + "/" + id
	case *v1.IPBlock:
		return ionosapi.IPBlocksPath + "/" + id
	case *v1.LAN:
		return dc + "/lans/" + id
	case *v1.Server:
		return dc + "/servers/" + id
	case *v1.Volume:
		return dc + "/volumes/" + id
	case *v1.NIC:
		if r.AtProvider.ServerID != "" {
			return dc + "/servers/" + r.AtProvider.ServerID + "/nics/" + id
		}
	case *v1.FirewallRule:
		if nic := byID(loc.dc.NICs, r.AtProvider.NICID); nic != nil {
			return nic.Path + "/firewallrules/" + id
		}
	}
	return ""
}
