package ownership

import (
	"regexp"
	"strings"
	"testing"

	"github.com/frontage-io/frontage/test/fuzzseed"
)

// Only the very text that Mark makes parses, so a damaged marker is nobody's.
func FuzzMarker(f *testing.F) {
	fuzzseed.Add(f, "frontage:1:prod-eu:aaaaaaaaaaaaaaaa", "frontage:2:a:bbbbbbbbbbbbbbbb",
		"note [frontage:1:a:aaaaaaaaaaaaaaaa] more", "web_frontage-1-a-b-aaaaaaaaaaaaaaaa")
	f.Fuzz(func(t *testing.T, text string) {
		_, inComment := SplitComment(text)
		_, inName := SplitName(text)
		for _, m := range []Marker{Marker(text), inComment, inName} {
			if owner, holder, ok := m.Parse(); ok && (Owner{OwnerID: owner, Source: m.Source(), Holder: holder}).Marker() != m {
				t.Errorf("%q parses as %q and %q", m, owner, holder)
			}
		}
	})
}

// Whatever is read as shares is written as the same shares.
func FuzzShares(f *testing.F) {
	fuzzseed.Add(f, "frontage:2:eu:aaaaaaaaaaaaaaaa:300:bbbbbbbb", "frontage:2", "frontage:2:eu:aaaaaaaaaaaaaaaa:99999999999",
		"frontage:2:eu:aaaaaaaaaaaaaaaa:1p::cccccccc:dddddddd frontage:2:us:aaaaaaaaaaaaaaaa:0:bbbbbbbbcccccccc")
	f.Fuzz(func(t *testing.T, text string) {
		shares, _ := Marker(text).Shares()
		for _, s := range shares {
			if again, ok := MarkShares([]Share{s}).Shares(); !ok || again[0] != s {
				t.Errorf("%+v comes back as %+v", s, again)
			}
		}
	})
}

// A marker comes back from any comment and any name, for any owner.
func FuzzMarkerInText(f *testing.F) {
	notInOwner := regexp.MustCompile(`[^a-z0-9-]`)
	fuzzseed.Add(f, "", "prod-eu", "made by hand [ticket 7]", "[frontage", "web_frontage", "1-a-")
	f.Fuzz(func(t *testing.T, text string) {
		m := Mark("a"+notInOwner.ReplaceAllString(text, ""), HolderOf("Record", "shop", text))
		if comment, got := SplitComment(m.InComment(text)); !strings.Contains(text, "["+Prefix) && (got != m || comment != strings.TrimSpace(text)) {
			t.Errorf("the comment %q gives %q and %q", text, comment, got)
		}
		if name, got := SplitName(m.InName(text)); !strings.Contains(text, NameSeparator) && (got != m || name != text) {
			t.Errorf("the name %q gives %q and %q", text, name, got)
		}
	})
}
