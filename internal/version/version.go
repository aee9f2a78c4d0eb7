// Package version tells which build this is.
package version

import "runtime/debug"

// Version is set by the linker in a release.
var Version string

// String returns the release, or else the module version that Go recorded.
func String() string {
	if Version != "" {
		return Version
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "unknown"
}
