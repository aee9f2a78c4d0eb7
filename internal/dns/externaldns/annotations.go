package externaldns

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"
)

// The prefixes of annotations. Where a key is under both, Prefix wins.
const (
	Prefix       = "external-dns.kubernetes.io/"
	LegacyPrefix = "external-dns.alpha.kubernetes.io/"
)

// Key returns an annotation's name without its prefix, and whether it is one of external-dns's.
func Key(annotation string) (string, bool) {
	if key, ok := strings.CutPrefix(annotation, Prefix); ok {
		return key, true
	}
	return strings.CutPrefix(annotation, LegacyPrefix)
}

// Annotation returns the value of a key, under either prefix.
func Annotation(all map[string]string, key string) (string, bool) {
	if value, ok := all[Prefix+key]; ok {
		return value, true
	}
	value, ok := all[LegacyPrefix+key]
	return value, ok
}

// SplitList returns the items of a list with commas, without spaces and empty items.
func SplitList(text string) []string {
	if text == "" {
		return nil
	}
	return strings.FieldsFunc(strings.Join(strings.Fields(text), ""), func(r rune) bool { return r == ',' })
}

// ParseTTL reads seconds, or a duration such as 1m30s. Zero asks for the default.
func ParseTTL(text string) (int32, error) {
	seconds, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		var d time.Duration
		d, err = time.ParseDuration(text)
		seconds = int64(d / time.Second)
	}
	if err != nil || seconds < 0 || seconds > math.MaxInt32 {
		return 0, errors.New("give seconds, or a duration such as 10m")
	}
	return int32(seconds), nil
}
