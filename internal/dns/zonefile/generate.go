package zonefile

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/frontage-io/frontage/internal/dns"
)

// maxGenerate bounds the work for each record that a line makes.
const maxGenerate = 1000

var errGenerate = fmt.Errorf("write $GENERATE START-STOP NAME TYPE VALUE, with up to 65536 steps and %d characters", maxGenerate)

// keepEscapes gets a line's escapes through the parser's expansion, which drops all but \$ and \\.
// It expands only after it has looked for quotes, comments and parentheses, so those become numbers.
var keepEscapes = strings.NewReplacer(`\$`, `\$`, `\\`, `\\092`, `\"`, `\\034`, `\;`, `\\059`, `\(`, `\\040`, `\)`, `\\041`, `\`, `\\`)

// generate reads a $GENERATE, and returns an error only at a limit. Its names
// are expanded apart from its values, so that each set that lacks one is known.
func (z *reader) generate(s statement) error {
	h := parseHeader(s.fields[min(len(s.fields), 3):])
	if h.t == "" || len(strings.Join(s.fields, " ")) > maxGenerate {
		z.leaveOut(s, errGenerate)
		return z.Spend(s.line, 0)
	}
	template := Entry{Line: s.line, RRSet: dns.RRSet{Type: h.t}}
	flaw := cmp.Or(s.flaw, h.flaw, z.setTTL(&template, h), checkClass(h.class), z.checkValue(h), readComment(&template, s.comment))
	value := strings.Join(h.value, " ")
	if len(h.value) == 1 && h.t != dns.TXT {
		value = strings.Trim(value, `"`) // BIND takes a value of several fields in quotes.
	}
	start := keepEscapes.Replace(strings.Join(s.fields[:3], " ")) + " 0 IN "
	names, values := z.parser(start+"A 192.0.2.1"), z.parser(start+string(h.t)+" "+keepEscapes.Replace(value))
	made := 0
	for name, ok := names.Next(); ok; name, ok = names.Next() {
		e := template
		e.Name = canonical(name.Header().Name)
		size := len(e.Name)
		if flaw == nil {
			if rr, ok := values.Next(); ok {
				e.Values = valueOf(e.Type, rr)
				size += len(e.Values[0].Text)
			} else {
				flaw = parseError(h.t, values.Err())
			}
		}
		z.keep(e, flaw)
		if err := z.Spend(s.line, size); err != nil {
			return err
		}
		made++
	}
	if made == 0 || names.Err() != nil {
		z.leaveOut(s, errGenerate)
		return z.Spend(s.line, 0)
	}
	return nil
}
