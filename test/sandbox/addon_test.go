package sandbox

import (
	"strings"
	"testing"
)

func TestAnUnknownAddOnIsRefusedBeforeAnyBuild(t *testing.T) {
	// This root has no pins, so any build would fail for another reason.
	root, with := t.TempDir(), []string{Flux, "capi"}
	_, upErr := Up(t.Context(), Options{Root: root, Dir: t.TempDir(), With: with})
	for _, err := range []error{upErr, Fetch(t.Context(), root, nil, with...)} {
		if want := `"capi": WITH takes any of cert-manager, cluster-api, flux`; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %s, got %v", want, err)
		}
	}
}
