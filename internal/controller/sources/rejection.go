package sources

import "github.com/frontage-io/frontage/internal/providerconfig"

// Rejection returns why the vendor has refused the last write at a name for a config's sources, or nil.
func (c *Controller) Rejection(config providerconfig.Ref, zone, name string) (err error) {
	c.with(item{config, zone}, func(_ *configState, z *zoneState) { err = z.rejected[name].err })
	return err
}
