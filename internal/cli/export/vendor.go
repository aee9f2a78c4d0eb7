package export

import (
	"slices"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/dns"
)

// autoTTL is Cloudflare's "automatic".
const autoTTL = 1

func (e entry) hasAutoTTL() bool { return !e.NoTTL && e.TTL == autoTTL && !e.Vendor.Proxied }

func (e entry) needsRoute53() bool { return e.ID != "" || e.Vendor.Alias != dns.Alias{} }

// fitToConfig looks after what means something only at the vendor that a file came from.
func (x *export) fitToConfig(entries []entry, fromCloudflare bool) {
	proxied := slices.ContainsFunc(entries, func(e entry) bool { return e.Vendor.Proxied })
	routed, automatic := slices.ContainsFunc(entries, entry.needsRoute53), slices.ContainsFunc(entries, entry.hasAutoTTL)
	var vendors *configv1.Vendors
	if proxied || routed || automatic {
		vendors = x.vendors()
	}
	if vendors != nil && proxied && vendors.Cloudflare == nil {
		x.notef("%s is not for Cloudflare, and refuses the proxied Records: remove their cloudflare block and ttl only if their targets may be public.", x.config)
	}
	if vendors != nil && routed && vendors.Route53 == nil {
		x.notef("%s is not for Route 53, and refuses the Records with a route53 block: give them a config that is.", x.config)
	}
	switch {
	case !automatic || vendors != nil && vendors.Cloudflare != nil:
	case fromCloudflare:
		x.notef(`A TTL of 1 is Cloudflare's "automatic", and one second elsewhere. %s is not known to be for Cloudflare, so those Records have no ttl.`, x.config)
		for i, e := range entries {
			entries[i].NoTTL = e.NoTTL || e.hasAutoTTL()
		}
	default:
		x.notef(`Some Records have a TTL of 1, which is one second: remove their ttl if it stands for Cloudflare's "automatic".`)
	}
}
