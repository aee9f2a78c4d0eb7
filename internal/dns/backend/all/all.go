// Package all lists the backends.
package all

import (
	"github.com/frontage-io/frontage/internal/dns/backend/cloudflare"
	"github.com/frontage-io/frontage/internal/dns/backend/driver"
	"github.com/frontage-io/frontage/internal/dns/backend/rfc2136"
)

// Drivers returns the driver of every backend.
func Drivers() []driver.Driver {
	return []driver.Driver{
		cloudflare.Driver(),
		rfc2136.Driver(),
	}
}
