package plan

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/frontage-io/frontage/internal/cli"
)

// diff renders a plan for people. It leaves out what there is nothing to say about.
func (r Result) diff() string {
	var out strings.Builder
	line := func(indent, text string) { out.WriteString(indent + cli.Clean(text) + "\n") }
	for _, res := range r.Resources {
		if res.Action == None && res.Message == "" && len(res.Notes) == 0 {
			continue
		}
		line("", res.heading())
		for _, w := range res.Changes {
			for _, text := range w.diff() {
				line("  ", text)
			}
		}
		if res.Action == Refuse {
			line("  ! ", res.Reason+": "+res.Message)
		} else if res.Message != "" {
			line("  ! ", res.Message)
		}
		if res.Held {
			line("  ! ", "the deletion brake would hold this")
		}
		for _, note := range res.Notes {
			line("  note: ", note)
		}
		line("", "")
	}
	for _, b := range r.Brakes {
		line("", b.String())
		line("", "")
	}
	var counts []string
	for _, a := range []struct {
		Action
		text string
	}{
		{Create, "to create"}, {Change, "to change"}, {Adopt, "to adopt"}, {Delete, "to delete"}, {Release, "to release"},
		{Conflict, "in conflict"}, {Refuse, "refused"}, {None, "unchanged"},
	} {
		if n := r.Summary[a.Action]; n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", a.text))
		}
	}
	if r.exit() == nil {
		line("", "No changes.")
	} else {
		line("", "Plan: "+strings.Join(counts, ", ")+".")
	}
	return out.String()
}

func (b Brake) String() string {
	text := fmt.Sprintf("The deletion brake would trip in %s: %d of %d sets go, which is more than %d and more than %d%%. ",
		b.Zone, b.Deletions, b.Owned, b.Minimum, b.Percent)
	if b.Approved {
		return text + "An approval in " + b.Config + " lets them through."
	}
	config := b.Config
	if b.Namespace != "" {
		config += " -n " + b.Namespace
	}
	return text + fmt.Sprintf("%d would go on answering until: frontage approve --config %s --zone %s", b.Held, config, b.Zone)
}

func (r Resource) heading() string {
	action := string(r.Action)
	if r.Action == None {
		action = "leave"
	}
	text := fmt.Sprintf("%s %s %s", action, r.Kind, path.Join(r.Namespace, r.Name))
	if r.Type != "" {
		text += ": " + r.FQDN + " " + r.Type
	}
	if r.Config != "" {
		text += " through " + r.Config
	}
	place := r.Source.String()
	if r.Field != "" {
		place += ", " + strings.TrimPrefix(r.Field, "spec.forProvider.")
	}
	if r.ZoneFileLine > 0 {
		place += fmt.Sprint(" line ", r.ZoneFileLine)
	}
	return fmt.Sprintf("%s (%s)", text, place)
}

// diff marks each line as going, coming or staying.
func (w Write) diff() (lines []string) {
	if w.Config != "" {
		lines = append(lines, "through "+w.Config+":")
	}
	var before, after []string
	for _, s := range w.Old {
		before = append(before, s.lines()...)
	}
	if w.New != nil {
		after = w.New.lines()
	}
	// A marker is worth a line only where it changes hands, or is all that goes.
	if slices.ContainsFunc(w.Old, func(s Set) bool { return len(s.Values) == 0 || w.New != nil && s.Marker != w.New.Marker }) {
		for _, s := range w.Old {
			before = append(before, s.owner()...)
		}
		if w.New != nil {
			after = append(after, w.New.owner()...)
		}
	}
	for _, text := range before {
		if !slices.Contains(after, text) {
			lines = append(lines, "- "+text)
		}
	}
	for _, text := range after {
		if slices.Contains(before, text) {
			lines = append(lines, "  "+text)
		} else {
			lines = append(lines, "+ "+text)
		}
	}
	return lines
}

func (s Set) lines() (lines []string) {
	for _, v := range s.Values {
		lines = append(lines, fmt.Sprintf("%s %d %s %s", s.Name, s.TTL, s.Type, v))
	}
	if s.Ownership != "" {
		lines = append(lines, "ownership: "+string(s.Ownership))
	}
	if s.AskedTTL != 0 {
		lines = append(lines, fmt.Sprint("asks for the TTL ", s.AskedTTL))
	}
	if s.Cloudflare != nil {
		lines = append(lines, settings("cloudflare", s.Cloudflare))
	}
	if s.Route53 != nil {
		lines = append(lines, settings("route53", s.Route53))
	}
	return lines
}

func (s Set) owner() []string {
	if s.Marker == "" {
		return nil
	}
	return []string{"marker: " + s.Marker}
}

func settings[T any](vendor string, v *T) string {
	raw, _ := json.Marshal(v) // API types always marshal.
	return vendor + ": " + string(raw)
}
