package cloudflare

import (
	"net/http"

	"github.com/frontage-io/frontage/cluster/sandbox/sim"
)

// A handler runs with the server locked. Its reply is encoded after the lock is
// released, so it must hold only copies and immutable values.
type handler func(call) (reply, *apiError)

// A zoneHandler serves a path under a zone that the caller may use.
type zoneHandler func(call, *zone) (reply, *apiError)

type route struct {
	method, path string
	handle       handler
	// badToken answers an unknown token; the vendor's services differ in this.
	badToken *apiError
	listing  sim.Listing
}

func (s *Server) routes() []route {
	const records = "/zones/{zone}/dns_records"
	zones := func(method, path string, h handler, l sim.Listing) route {
		return route{method: method, path: "/zones" + path, handle: h, badToken: errAccessToken, listing: l}
	}
	dns := func(method, path string, h zoneHandler, l sim.Listing) route {
		return route{method: method, path: records + path, handle: s.underZone(h), badToken: errAuthentication, listing: l}
	}
	return []route{
		{method: http.MethodGet, path: "/user/tokens/verify", handle: verifyToken, badToken: errAPIToken},

		zones(http.MethodGet, "", s.listZones, sim.OtherListing),
		zones(http.MethodPost, "", s.createZone, sim.NoListing),
		zones(http.MethodGet, "/{zone}", s.onZone(getZone), sim.NoListing),
		zones(http.MethodPatch, "/{zone}", s.onZone(s.patchZone), sim.NoListing),
		zones(http.MethodDelete, "/{zone}", s.onZone(s.deleteZone), sim.NoListing),

		dns(http.MethodGet, "", s.listRecords, sim.RecordListing),
		dns(http.MethodPost, "", s.writeRecord((*transaction).post), sim.NoListing),
		dns(http.MethodGet, "/usage", recordUsage, sim.NoListing),
		dns(http.MethodPost, "/batch", s.batch, sim.NoListing),
		dns(http.MethodGet, "/{record}", getRecord, sim.NoListing),
		dns(http.MethodPatch, "/{record}", s.writeRecord((*transaction).patch), sim.NoListing),
		dns(http.MethodPut, "/{record}", s.writeRecord((*transaction).put), sim.NoListing),
		dns(http.MethodDelete, "/{record}", s.deleteRecord, sim.NoListing),
	}
}

// onZone guards a handler of the zone itself.
func (s *Server) onZone(h zoneHandler) handler {
	return s.withZone(h, errZoneAbsent, errUnauthorized)
}

// underZone guards a handler of a zone's contents.
func (s *Server) underZone(h zoneHandler) handler {
	return s.withZone(h, errBadIdentifier, errAuthentication)
}

func (s *Server) withZone(h zoneHandler, absent, denied *apiError) handler {
	return func(c call) (reply, *apiError) {
		id := c.request.PathValue("zone")
		z, ok := s.zones[id]
		switch {
		case len(id) != 32 || !isHex(id):
			return reply{}, errBadIdentifier
		case !ok:
			return reply{}, absent
		case !c.token.covers(z), c.token.ReadOnly && c.request.Method != http.MethodGet:
			return reply{}, denied
		}
		return h(c, z)
	}
}

func noRoute(call) (reply, *apiError) { return reply{}, errNoRoute }
