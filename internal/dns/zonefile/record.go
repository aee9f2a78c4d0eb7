package zonefile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	wire "github.com/miekg/dns"

	"github.com/frontage-io/frontage/internal/dns"
)

var (
	parserPlace = regexp.MustCompile(`^dns: | at line: \d+:\d+$`)

	// transferTypes belong to the transfer that was saved.
	transferTypes = []dns.Type{"TSIG", "OPT"}

	errNoOwner = errors.New("its name is not known: give it in full, with a final dot")
	errEscape  = errors.New(`an escape is not valid: write a byte as \DDD, with three decimal digits up to 255`)
)

// record reads a statement that is no directive.
func (z *reader) record(s statement) {
	fields, before := s.fields, z.owner
	if !s.indented {
		fields = fields[1:]
	}
	h := parseHeader(fields)
	if !s.indented {
		z.setOwner(s.fields[0], h.t)
	}
	e := Entry{Line: s.line, RRSet: dns.RRSet{Name: canonical(z.owner), Type: h.t}}
	if name := meantOwner(s, h); name != "" {
		meant := Entry{RRSet: dns.RRSet{Name: canonical(absolute(name, z.origin))}}
		z.Spoil(meant, s.line, fmt.Errorf("line %d seems to be at this name: start it with the name, and follow that with a plain space", s.line))
	}
	switch {
	case h.t == "":
		z.leaveOut(s, errNoRecord)
		z.Spoil(e, s.line, fmt.Errorf("line %d is at this name, and cannot be read: correct it, or remove it", s.line))
		if !s.indented {
			z.otherOwner = cmp.Or(z.otherOwner, before)
		}
	case h.t != dns.SOA && e.KeptByServer(z.file.Zone), slices.Contains(transferTypes, h.t):
		z.passedOver++
	case z.owner == "":
		z.leaveOut(s, errNoOwner)
	case z.otherOwner != "":
		cause := fmt.Errorf("line %d has no name, and follows a line that is no record: give it its name", s.line)
		z.Spoil(e, s.line, cause)
		e.Name = canonical(z.otherOwner)
		z.Spoil(e, s.line, cause)
	default:
		err := z.fill(&e, s, h)
		z.previous, z.size = e, z.size+len(e.Name)+len(e.Values[0].Text)
		z.keep(e, err)
	}
}

// meantOwner returns the name of a pasted line that has blanks before it, or a no-break space after it.
func meantOwner(s statement, h header) string {
	words := strings.Fields(s.fields[0])
	if len(words) > 0 && (words[0] != s.fields[0] || s.indented && (h.flaw != nil || h.t == "")) {
		return words[0]
	}
	return ""
}

func (z *reader) setOwner(name string, t dns.Type) {
	if t != "" {
		z.otherOwner = ""
	}
	if t == dns.SOA && strings.EqualFold(name, z.file.Zone) && z.origin != "." {
		z.dotless = true
	}
	if z.dotless && dns.Covers(z.file.Zone, strings.ToLower(name)) {
		name += "."
	}
	z.owner = absolute(name, z.origin)
}

// keep adds a value to its set, or leaves that set out. An SOA is no set of a Record.
func (z *reader) keep(e Entry, flaw error) {
	switch twice := z.file.Zone + "." + z.file.Zone + "."; {
	case e.Type == dns.SOA:
		z.file.Understood++
	case flaw != nil:
		z.Spoil(e, e.Line, fmt.Errorf("line %d: %w", e.Line, flaw))
	default:
		if strings.HasSuffix(e.Name+".", twice) || strings.HasSuffix(e.Values[0].Text, twice) {
			z.Notef(e.Line, "a name ends in %s, since one without a final dot is relative: add the dot unless that is meant", twice)
		}
		z.Put(e)
	}
}

// fill gives an entry its TTL, value and settings.
func (z *reader) fill(e *Entry, s statement, h header) error {
	e.Values = []dns.Value{{}}
	badTTL := z.setTTL(e, h)
	if h.class == vendorClass {
		e.Values[0].Text, e.Flaw = strings.Clone(dns.TXT.Identity(strings.Join(h.value, " "))), ErrVendorValue
		return cmp.Or(s.flaw, badTTL, readComment(e, s.comment))
	}
	if t := standsFor(h); t != "" {
		e.Type = t
		return cmp.Or(s.flaw, h.flaw, z.setComputed(e, h), readComment(e, s.comment))
	}
	if err := cmp.Or(s.flaw, h.flaw, badTTL, checkClass(h.class), readComment(e, s.comment)); err != nil {
		return err
	}
	if e.Type != dns.SOA && !e.Type.Managed() {
		e.Values[0].Text = strings.Clone(strings.Join(h.value, " "))
		return nil // It is refused for its type, whatever its value.
	}
	if err := z.checkValue(h); err != nil {
		return err
	}
	if h.t == dns.LOC || h.t != dns.SOA && h.value[0] == `\#` {
		// The parser can lose a thousandth of a second of arc, and overlooks bytes that are missing or left over.
		var err error
		e.Values[0].Text, err = dns.ParseValue(h.t, strings.Join(h.value, " "))
		return err
	}
	if last := len(h.value) - 1; endsInName(h.t) {
		h.value[last] = punycode(h.value[last])
	}
	if text, ok := plainValue(h.t, h.value, z.origin); ok {
		e.Values[0].Text = text
		return nil
	}
	written := h.t
	if written == dns.ALIAS {
		written = dns.CNAME // The parser has no ALIAS, and its value is the same.
	}
	p := z.parser(fmt.Sprintf(". 0 IN %s %s", written, strings.Join(h.value, " ")))
	rr, ok := p.Next()
	if !ok {
		return parseError(h.t, p.Err())
	}
	if soa, ok := rr.(*wire.SOA); ok && !z.defaultTTL.known && (e.NoTTL || z.windows) {
		z.defaultTTL, _ = parseTTL(fmt.Sprint(soa.Minttl)) // So BIND and Windows read a file without $TTL.
	}
	e.Values = valueOf(e.Type, rr)
	return nil
}

func (z *reader) setTTL(e *Entry, h header) (err error) {
	own := cmp.Or(z.defaultTTL, z.lastTTL)
	if h.ttl != "" {
		own, err = parseTTL(h.ttl)
		z.lastTTL = own
	}
	// An ALIAS from Route 53 has no TTL of its own.
	e.TTL, e.NoTTL = own.seconds, !own.known || e.Type == dns.ALIAS && own.seconds == 0
	return err
}

func checkClass(class string) error {
	if class != "" && class != "IN" && class != "CLASS1" {
		return fmt.Errorf("it has the class %s, and a Record only IN: remove the line", class)
	}
	return nil
}

// checkValue refuses what the parser would let through.
func (z *reader) checkValue(h header) error {
	if len(h.value) == 0 {
		return fmt.Errorf("the %s record has no value: give one", h.t)
	}
	if slices.ContainsFunc(h.value, hasBadEscape) {
		return errEscape
	}
	target := h.value[len(h.value)-1]
	if z.dotless && endsInName(h.t) && z.origin != "." && strings.Contains(target, ".") && !wire.IsFqdn(target) {
		return fmt.Errorf("the tool that wrote this file may mean %.100q as a full name or as a relative one: write it in full, with a final dot", target)
	}
	return nil
}

func endsInName(t dns.Type) bool {
	return slices.Contains([]dns.Type{dns.ALIAS, dns.CNAME, dns.MX, dns.NS, dns.PTR, dns.SRV, dns.DNAME, dns.NAPTR}, t)
}

// parser leaves $INCLUDE off, as is the default.
func (z *reader) parser(line string) *wire.ZoneParser {
	return wire.NewZoneParser(strings.NewReader(line+"\n"), z.origin, "")
}

func parseError(t dns.Type, err error) error {
	return fmt.Errorf("its %s value cannot be read (%.200s): correct it", t, parserPlace.ReplaceAllString(fmt.Sprint(err), ""))
}

func valueOf(t dns.Type, rr wire.RR) []dns.Value {
	return []dns.Value{{Text: dns.Observed(t, strings.TrimPrefix(rr.String(), rr.Header().String()))}}
}
