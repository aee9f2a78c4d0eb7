package ionosapi

import (
	"context"
	"errors"
	"net/netip"
	"slices"

	sdk "github.com/ionos-cloud/sdk-go/v6"

	"github.com/frontage-io/frontage/internal/clients/transport"
	"github.com/frontage-io/frontage/internal/fault"
)

// rulesDepth reaches from a datacenter to the properties of firewall rules.
const rulesDepth = 6

// The paths of the contract's own collections.
const DatacentersPath, IPBlocksPath = "/datacenters", "/ipblocks"

// Datacenters returns the contract's datacenters.
func (c *Client) Datacenters(ctx context.Context) ([]*Datacenter, error) {
	all, err := list(func(d *Datacenter) string { return d.ID }, func(offset int32) (*sdk.APIResponse, error) {
		return reply(c.api.DataCentersApi.DatacentersGet(ctx).Pretty(false).Depth(1).Offset(offset).Limit(pageSize).Execute())
	})
	for _, d := range all {
		d.Name, d.Path = d.Properties.Name, DatacentersPath+"/"+d.ID
	}
	return all, err
}

// IPBlocks returns the contract's IP blocks.
func (c *Client) IPBlocks(ctx context.Context) ([]*IPBlock, error) {
	all, err := list(func(b *IPBlock) string { return b.ID }, func(offset int32) (*sdk.APIResponse, error) {
		return reply(c.api.IPBlocksApi.IpblocksGet(ctx).Pretty(false).Depth(1).Offset(offset).Limit(pageSize).Execute())
	})
	for _, b := range all {
		b.Name, b.Path = b.Properties.Name, IPBlocksPath+"/"+b.ID
	}
	return all, err
}

// Contents returns all that is in a datacenter from one call, or nil if there
// is no such datacenter.
func (c *Client) Contents(ctx context.Context, id string) (*Contents, error) {
	d, err := decode[struct {
		Datacenter
		Entities struct {
			Servers              collection[*Server]
			Volumes              collection[*Volume]
			LANs                 collection[*LAN]
			LoadBalancers        collection[Reference]
			NetworkLoadBalancers collection[Reference]
			NATGateways          collection[Reference]
		}
	}](reply(c.api.DataCentersApi.DatacentersFindById(ctx, id).Pretty(false).Depth(rulesDepth).Execute()))
	e := d.Entities
	switch {
	case errors.Is(err, transport.ErrNotFound):
		return nil, nil
	case err != nil:
		return nil, err
	case d.ID == "" || e.Servers.Type == "":
		return nil, transport.Unreadable(vendor)
	case e.Servers.continues() || e.Volumes.continues() || e.LANs.continues() || slices.ContainsFunc(e.Servers.Items, cutShort):
		return nil, fault.Unavailable.Errorf("the datacenter %s holds more than IONOS lists in one reply, so what is missing cannot be told: spread it over several",
			id)
	}
	contents := &Contents{
		Datacenter: d.Datacenter, Servers: e.Servers.Items, Volumes: e.Volumes.Items, LANs: e.LANs.Items,
		Others: len(e.LoadBalancers.Items) + len(e.NetworkLoadBalancers.Items) + len(e.NATGateways.Items),
	}
	contents.link()
	return contents, nil
}

// Paths returns the address of the datacenter, of all that it holds, and of
// each attachment. One that does not exist has none.
func (d *Contents) Paths() []string {
	if d == nil {
		return nil
	}
	paths := slices.Concat([]string{d.Path}, Paths(d.Servers), Paths(d.Volumes), Paths(d.LANs), Paths(d.NICs), Paths(d.Rules))
	for _, v := range d.Volumes {
		if v.Server != nil {
			paths = append(paths, v.Server.Path+"/volumes/"+v.ID)
		}
	}
	return paths
}

// Paths returns the addresses of things.
func Paths[T interface{ Self() *Thing }](things []T) []string {
	paths := make([]string, len(things))
	for i, t := range things {
		paths[i] = t.Self().Path
	}
	return paths
}

// cutShort reports whether a list within a server is only a first page.
func cutShort(s *Server) bool {
	e := s.Entities
	return e.Volumes.continues() || e.NICs.continues() || slices.ContainsFunc(e.NICs.Items, func(n *NIC) bool { return n.Entities.Rules.continues() })
}

// link fills in what each thing knows of its place.
func (d *Contents) link() {
	d.Name, d.Path = d.Properties.Name, DatacentersPath+"/"+d.ID
	volumes := map[string]*Volume{}
	for _, v := range d.Volumes {
		v.Name, v.Path, v.Datacenter, volumes[v.ID] = v.Properties.Name, d.Path+"/volumes/"+v.ID, d.ID, v
	}
	for _, l := range d.LANs {
		l.Name, l.Path, l.Datacenter = l.Properties.Name, d.Path+"/lans/"+l.ID, d.ID
	}
	for _, s := range d.Servers {
		s.Name, s.Path, s.Datacenter = s.Properties.Name, d.Path+"/servers/"+s.ID, d.ID
		for _, attached := range s.Entities.Volumes.Items {
			if v := volumes[attached.ID]; v != nil {
				v.Server = s
			}
		}
		if boot := s.Properties.BootVolume; boot != nil {
			s.Boot = volumes[boot.ID]
		}
		for _, n := range s.Entities.NICs.Items {
			n.Name, n.Path, n.Server = n.Properties.Name, s.Path+"/nics/"+n.ID, s
			respell(n.Properties.IPv6IPs)
			d.NICs = append(d.NICs, n)
			for _, r := range n.Entities.Rules.Items {
				r.Name, r.Path, r.NIC = r.Properties.Name, n.Path+"/firewallrules/"+r.ID, n
				d.Rules = append(d.Rules, r)
			}
		}
	}
}

// respell gives addresses their canonical form, so that they can be compared as text.
func respell(addresses []string) {
	for i, text := range addresses {
		if ip, err := netip.ParseAddr(text); err == nil {
			addresses[i] = ip.String()
		}
	}
}

// Images returns the images that the token sees, without their labels.
func (c *Client) Images(ctx context.Context) ([]*Image, error) {
	images, err := decode[collection[*Image]](reply(c.api.ImagesApi.ImagesGet(ctx).Pretty(false).Depth(1).Execute()))
	return images.Items, err
}

// LabelledImages returns the images that have labels.
func (c *Client) LabelledImages(ctx context.Context) ([]*Image, error) {
	labels, err := decode[collection[struct {
		Properties struct{ Key, Value, ResourceID, ResourceType string }
	}]](reply(c.api.LabelsApi.LabelsGet(ctx).Pretty(false).Depth(1).Execute()))
	if err != nil {
		return nil, err
	}
	images, err := c.Images(ctx)
	if err != nil {
		return nil, err
	}
	byID := map[string]map[string]string{}
	for _, image := range images {
		image.Labels = map[string]string{}
		byID[image.ID] = image.Labels
	}
	for _, l := range labels.Items {
		if p := l.Properties; p.ResourceType == "image" && byID[p.ResourceID] != nil {
			byID[p.ResourceID][p.Key] = p.Value
		}
	}
	return slices.DeleteFunc(images, func(image *Image) bool { return len(image.Labels) == 0 }), nil
}
