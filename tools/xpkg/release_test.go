package xpkg

import (
	"strings"
	"testing"
)

func TestNetworkPolicySelectsTheProviderOfTheRegistry(t *testing.T) {
	files, err := Builder{Root: "../..", Registry: "registry.example.com/platform", Version: "v1.0.0"}.manifests()
	if want := "{pkg.crossplane.io/provider: platform-provider-frontage}"; err != nil || !strings.Contains(string(files["protection.yaml"]), want) {
		t.Errorf("protection.yaml does not select %s: %v", want, err)
	}
}

func TestTheSolversManifestNamesTheReleasesImage(t *testing.T) {
	files, err := Builder{Root: "../..", Registry: "registry.example.com/platform", Version: "v1.0.0"}.manifests()
	if want := "image: registry.example.com/platform/frontage-acme-solver:v1.0.0\n"; err != nil || !strings.Contains(string(files[solverFile]), want) {
		t.Errorf("%s lacks %s: %v", solverFile, want, err)
	}
}
