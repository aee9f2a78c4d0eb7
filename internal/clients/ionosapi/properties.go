package ionosapi

import (
	"encoding/base64"

	sdk "github.com/ionos-cloud/sdk-go/v6"
)

// The model methods return what can be written of some properties, in the
// SDK's form. They use none of its constructors, which would add defaults.

// present returns nil for a zero value, so that it is not sent.
func present[T comparable](v T) *T {
	if v == *new(T) {
		return nil
	}
	return &v
}

// nullFor swaps the value that removes a field for the pointer that the SDK sends as null.
func nullFor[T comparable](field *T, removal T, null *T) *T {
	if field != nil && *field == removal {
		return null
	}
	return field
}

func (p IPBlockProperties) model() *sdk.IpBlockProperties {
	return &sdk.IpBlockProperties{Name: present(p.Name), Location: present(p.Location), Size: present(p.Size)}
}

func (p LANProperties) model() *sdk.LanProperties {
	m := &sdk.LanProperties{Name: present(p.Name), Public: p.Public, Ipv6CidrBlock: nullFor(p.IPv6, "", &sdk.Nilstring), Pcc: p.CrossConnect}
	if p.Failovers != nil {
		m.IpFailover = &[]sdk.IPFailover{}
	}
	for _, f := range p.Failovers {
		*m.IpFailover = append(*m.IpFailover, sdk.IPFailover{Ip: &f.IP, NicUuid: &f.Master})
	}
	return m
}

func (p ServerProperties) model() *sdk.ServerProperties {
	m := &sdk.ServerProperties{
		Name: present(p.Name), Hostname: present(p.Hostname), Type: present(p.Type), TemplateUuid: present(p.Template),
		Cores: present(p.Cores), Ram: present(p.RAM), CpuFamily: present(p.CPUFamily), AvailabilityZone: present(p.AvailabilityZone),
	}
	if p.BootVolume != nil {
		m.BootVolume = &sdk.ResourceReference{Id: &p.BootVolume.ID}
	}
	return m
}

func (p VolumeProperties) model() *sdk.VolumeProperties {
	m := &sdk.VolumeProperties{
		Name: present(p.Name), Type: present(p.Type), Size: present(float32(p.Size)), AvailabilityZone: present(p.AvailabilityZone),
		Image: present(p.Image), ImageAlias: present(p.ImageAlias), LicenceType: present(p.LicenceType),
		ImagePassword: present(p.Password), UserData: present(base64.StdEncoding.EncodeToString(p.UserData)),
		CpuHotPlug: p.CPU, RamHotPlug: p.RAM, NicHotPlug: p.NIC, NicHotUnplug: p.NICUnplug, DiscVirtioHotPlug: p.Disk, DiscVirtioHotUnplug: p.DiskUnplug,
	}
	if len(p.SSHKeys) > 0 {
		m.SshKeys = &p.SSHKeys
	}
	return m
}

func (p NICProperties) model() *sdk.NicProperties {
	m := &sdk.NicProperties{
		Name: present(p.Name), Lan: present(p.LAN), Dhcp: p.DHCP,
		FirewallActive: p.FirewallActive, FirewallType: present(p.FirewallType), Vnet: present(p.VNet),
	}
	if p.IPs != nil {
		m.Ips = &p.IPs
	}
	if p.IPv6IPs != nil {
		m.Ipv6Ips, m.Ipv6CidrBlock = &p.IPv6IPs, &p.IPv6Block
	}
	return m
}

func (p FirewallRuleProperties) model() *sdk.FirewallruleProperties {
	return &sdk.FirewallruleProperties{
		Name: present(p.Name), Protocol: present(p.Protocol), Type: present(p.Type), IpVersion: present(p.IPVersion),
		SourceIp: nullFor(p.SourceIP, "", &sdk.Nilstring), TargetIp: nullFor(p.TargetIP, "", &sdk.Nilstring), SourceMac: nullFor(p.SourceMAC, "", &sdk.Nilstring),
		PortRangeStart: present(p.PortStart), PortRangeEnd: present(p.PortEnd),
		IcmpType: nullFor(p.ICMPType, AnyICMP, &sdk.Nilint32), IcmpCode: nullFor(p.ICMPCode, AnyICMP, &sdk.Nilint32),
	}
}
