// Package all lists the backends.
package all

import (
	"github.com/frontage-io/frontage/internal/dns/backend/azure"
	"github.com/frontage-io/frontage/internal/dns/backend/cloudflare"
	"github.com/frontage-io/frontage/internal/dns/backend/desec"
	"github.com/frontage-io/frontage/internal/dns/backend/driver"
	"github.com/frontage-io/frontage/internal/dns/backend/gcore"
	"github.com/frontage-io/frontage/internal/dns/backend/ionos"
	"github.com/frontage-io/frontage/internal/dns/backend/rfc2136"
	"github.com/frontage-io/frontage/internal/dns/backend/route53"
)

// Drivers returns the driver of every backend.
func Drivers() []driver.Driver {
	return []driver.Driver{
		rfc2136.Driver(),
		cloudflare.Driver(),
		route53.Driver(),
		azure.Driver(),
		ionos.Driver(),
		desec.Driver(),
		gcore.Driver(),
	}
}
