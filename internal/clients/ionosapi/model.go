package ionosapi

import "time"

// In the properties below an absent field is nil or zero, and a write sends
// only the fields that are present and can be written.

// A Thing is what all resources have.
type Thing struct {
	ID       string `json:"id"`
	Metadata struct {
		State   string    `json:"state"`
		Created time.Time `json:"createdDate"`
	} `json:"metadata"`

	// Name repeats the one in its properties.
	Name string `json:"-"`
	// Path is its address below the API's base.
	Path string `json:"-"`
}

// Self returns the thing, for code that serves every kind.
func (t *Thing) Self() *Thing { return t }

// Busy reports whether a request for the thing, or for something in it, has yet to end.
func (t *Thing) Busy() bool { return t.Metadata.State == "BUSY" }

// A Reference names a resource.
type Reference struct {
	ID string `json:"id"`
}

// A Datacenter is a virtual data centre.
type Datacenter struct {
	Thing
	Properties DatacenterProperties `json:"properties"`
}

// DatacenterProperties are those of a Datacenter.
type DatacenterProperties struct {
	Name        string  `json:"name,omitempty"`
	Location    string  `json:"location,omitempty"`
	Description *string `json:"description,omitempty"`
	// CPUs are only read.
	CPUs []CPU `json:"cpuArchitecture,omitempty"`
}

// A CPU is a family that a datacenter offers, and the largest server of it.
type CPU struct {
	Family   string `json:"cpuFamily"`
	MaxCores int32  `json:"maxCores"`
	MaxRAM   int32  `json:"maxRam"`
}

// Contents are a datacenter and all that is in it.
type Contents struct {
	Datacenter
	Servers []*Server
	Volumes []*Volume
	LANs    []*LAN
	NICs    []*NIC
	Rules   []*FirewallRule
	// Others counts load balancers and gateways.
	Others int
}

// An IPBlock is a set of reserved addresses.
type IPBlock struct {
	Thing
	Properties IPBlockProperties `json:"properties"`
}

// IPBlockProperties are those of an IPBlock.
type IPBlockProperties struct {
	Name      string   `json:"name,omitempty"`
	Location  string   `json:"location,omitempty"`
	Size      int32    `json:"size,omitempty"`
	IPs       []string `json:"ips,omitempty"`
	Consumers []struct {
		IP string `json:"ip"`
	} `json:"ipConsumers,omitempty"`
}

// A LAN is a network.
type LAN struct {
	Thing
	Properties LANProperties `json:"properties"`

	Datacenter string `json:"-"`
}

// LANProperties are those of a LAN. In a write, "" switches off IPv6 or the cross connect.
type LANProperties struct {
	Name         string     `json:"name,omitempty"`
	Public       *bool      `json:"public,omitempty"`
	IPv4         string     `json:"ipv4CidrBlock,omitempty"`
	IPv6         *string    `json:"ipv6CidrBlock,omitempty"`
	CrossConnect *string    `json:"pcc,omitempty"`
	Failovers    []Failover `json:"ipFailover,omitzero"`
}

// A Failover is a LAN's entry for an address that several NICs may have.
type Failover struct {
	IP     string `json:"ip"`
	Master string `json:"nicUuid"`
}

// A Server is a virtual machine.
type Server struct {
	Thing
	Properties ServerProperties `json:"properties"`
	Entities   struct {
		Volumes collection[Reference] `json:"volumes"`
		NICs    collection[*NIC]      `json:"nics"`
	} `json:"entities"`

	Datacenter string `json:"-"`
	// Boot is the volume that it boots from, if any.
	Boot *Volume `json:"-"`
}

// ServerProperties are those of a Server.
type ServerProperties struct {
	Name             string     `json:"name,omitempty"`
	Hostname         string     `json:"hostname,omitempty"`
	Type             string     `json:"type,omitempty"`
	Cores            int32      `json:"cores,omitempty"`
	RAM              int32      `json:"ram,omitempty"`
	CPUFamily        string     `json:"cpuFamily,omitempty"`
	AvailabilityZone string     `json:"availabilityZone,omitempty"`
	Template         string     `json:"templateUuid,omitempty"`
	VMState          string     `json:"vmState,omitempty"`
	BootVolume       *Reference `json:"bootVolume,omitempty"`
	BootCDROM        *Reference `json:"bootCdrom,omitempty"`
}

// Running reports whether the machine runs.
func (s *Server) Running() bool { return s.Properties.VMState == "RUNNING" }

// Stopped reports whether the machine is off or suspended.
func (s *Server) Stopped() bool {
	return s.Properties.VMState == "SHUTOFF" || s.Properties.VMState == "SUSPENDED"
}

// Bootable reports whether the machine has something to boot from.
func (s *Server) Bootable() bool {
	return s.Properties.BootVolume != nil || s.Properties.BootCDROM != nil
}

// HotPlug returns what the machine's boot volume takes while it runs, which is nothing if it has none.
func (s *Server) HotPlug() HotPlug {
	if s.Boot == nil {
		return HotPlug{}
	}
	return s.Boot.Properties.HotPlug
}

// A Volume is a block device.
type Volume struct {
	Thing
	Properties VolumeProperties `json:"properties"`

	Datacenter string `json:"-"`
	// Server has it attached, if any does.
	Server *Server `json:"-"`
}

// VolumeProperties are those of a Volume.
type VolumeProperties struct {
	Name             string   `json:"name,omitempty"`
	Type             string   `json:"type,omitempty"`
	Size             float64  `json:"size,omitempty"`
	AvailabilityZone string   `json:"availabilityZone,omitempty"`
	Image            string   `json:"image,omitempty"`
	ImageAlias       string   `json:"imageAlias,omitempty"`
	LicenceType      string   `json:"licenceType,omitempty"`
	Password         string   `json:"imagePassword,omitempty"`
	SSHKeys          []string `json:"sshKeys,omitempty"`
	UserData         []byte   `json:"userData,omitempty"`
	HotPlug
}

// HotPlug says what the system on a boot volume takes while it runs.
type HotPlug struct {
	CPU        *bool `json:"cpuHotPlug,omitempty"`
	RAM        *bool `json:"ramHotPlug,omitempty"`
	NIC        *bool `json:"nicHotPlug,omitempty"`
	NICUnplug  *bool `json:"nicHotUnplug,omitempty"`
	Disk       *bool `json:"discVirtioHotPlug,omitempty"`
	DiskUnplug *bool `json:"discVirtioHotUnplug,omitempty"`
}

// A NIC connects a server to a LAN.
type NIC struct {
	Thing
	Properties NICProperties `json:"properties"`
	Entities   struct {
		Rules collection[*FirewallRule] `json:"firewallrules"`
	} `json:"entities"`

	Server *Server `json:"-"`
}

// NICProperties are those of a NIC.
type NICProperties struct {
	Name           string   `json:"name,omitempty"`
	MAC            string   `json:"mac,omitempty"`
	LAN            int32    `json:"lan,omitempty"`
	DHCP           *bool    `json:"dhcp,omitempty"`
	IPs            []string `json:"ips,omitzero"`
	IPv6IPs        []string `json:"ipv6Ips,omitempty"`
	IPv6Block      string   `json:"ipv6CidrBlock,omitempty"`
	FirewallActive *bool    `json:"firewallActive,omitempty"`
	FirewallType   string   `json:"firewallType,omitempty"`
	VNet           string   `json:"vnet,omitempty"`
}

// A FirewallRule lets traffic through a NIC.
type FirewallRule struct {
	Thing
	Properties FirewallRuleProperties `json:"properties"`

	NIC *NIC `json:"-"`
}

// AnyICMP in a write removes a rule's ICMP type or code.
const AnyICMP = -1

// FirewallRuleProperties are those of a FirewallRule. In a write, "" removes an address.
type FirewallRuleProperties struct {
	Name      string  `json:"name,omitempty"`
	Protocol  string  `json:"protocol,omitempty"`
	Type      string  `json:"type,omitempty"`
	IPVersion string  `json:"ipVersion,omitempty"`
	SourceIP  *string `json:"sourceIp,omitempty"`
	TargetIP  *string `json:"targetIp,omitempty"`
	SourceMAC *string `json:"sourceMac,omitempty"`
	PortStart int32   `json:"portRangeStart,omitempty"`
	PortEnd   int32   `json:"portRangeEnd,omitempty"`
	ICMPType  *int32  `json:"icmpType,omitempty"`
	ICMPCode  *int32  `json:"icmpCode,omitempty"`
}

// An Image is what a volume can be a copy of.
type Image struct {
	Thing
	Properties struct {
		Name        string   `json:"name"`
		Location    string   `json:"location"`
		Aliases     []string `json:"imageAliases"`
		Size        float64  `json:"size"`
		Public      bool     `json:"public"`
		LicenceType string   `json:"licenceType"`
		CloudInit   string   `json:"cloudInit"`
	} `json:"properties"`

	Labels map[string]string `json:"-"`
}
