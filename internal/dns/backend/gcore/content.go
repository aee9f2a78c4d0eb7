package gcore

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/frontage-io/frontage/internal/dns"
	"github.com/frontage-io/frontage/internal/dns/backend"
)

// content is the fields of one record: numbers, strings, and for each
// parameter of a service a list of its key and values.
type content []json.RawMessage

func encode[T string | int | content](field T) json.RawMessage {
	raw, _ := json.Marshal(field) // These types always encode.
	return raw
}

// decode returns a string's text, and anything else as it was sent.
func decode(raw json.RawMessage) string {
	var text string
	if json.Unmarshal(raw, &text) != nil {
		return string(raw)
	}
	return text
}

// check refuses what content cannot express.
func check(s dns.RRSet) error {
	if strings.Contains(s.Name, "/") {
		return errors.New("name: G-Core addresses a set by a path, in which a / cannot stand: use - instead")
	}
	for _, v := range s.Values {
		_, rest := dns.Fields(s.Type, v.Text)
		if s.Type == dns.CAA {
			_, rest, _ = strings.Cut(rest, " ")
		}
		text := dns.TXT.Identity(rest)
		switch {
		case s.Type == dns.SRV && rest == ".":
			return errors.New("values: G-Core takes no SRV record with the target . : name a host")
		case (s.Type == dns.HTTPS || s.Type == dns.SVCB) && strings.Contains(rest, `\`):
			return errors.New("values: G-Core takes no escapes or spaces in a parameter: remove them")
		case !utf8.ValidString(text):
			return errors.New("values: G-Core takes only text in UTF-8: encode binary data, for example in base64")
		case s.Type == dns.TXT && (text == "" || dns.TXT.Identity(text) != text):
			return errors.New("values: G-Core takes no text that is empty or is itself in quotes: give text without the inner quotes")
		}
	}
	return nil
}

func toContent(t dns.Type, text string) content {
	var c content
	numbers, rest := dns.Fields(t, text)
	for _, n := range numbers {
		c = append(c, encode(n))
	}
	switch t {
	case dns.TXT:
		// G-Core takes one string, and splits it itself.
		return content{encode(t.Identity(text))}
	case dns.CAA:
		tag, value, _ := strings.Cut(rest, " ")
		return append(c, encode(tag), encode(dns.TXT.Identity(value)))
	default:
		first, params, _ := strings.Cut(rest, " ")
		c = append(c, encode(first))
		for param := range strings.FieldsSeq(params) {
			c = append(c, encode(toParameter(param)))
		}
		return c
	}
}

func toParameter(param string) content {
	key, values, _ := strings.Cut(param, "=")
	c := content{encode(key)}
	if values = strings.Trim(values, `"`); values == "" {
		return c
	}
	for value := range strings.SplitSeq(values, ",") {
		if port, err := strconv.Atoi(value); key == "port" && err == nil {
			c = append(c, encode(port))
		} else {
			c = append(c, encode(value))
		}
	}
	return c
}

func (c content) fields() []string {
	fields := make([]string, len(c))
	for i, raw := range c {
		var param content
		if json.Unmarshal(raw, &param) != nil || len(param) == 0 {
			fields[i] = decode(raw)
			continue
		}
		var values []string
		for _, value := range param[1:] {
			values = append(values, decode(value))
		}
		fields[i] = decode(param[0]) + `="` + strings.Join(values, ",") + `"`
	}
	return fields
}

// values returns a record's value, or several if it lists addresses.
func (c content) values(t dns.Type) []dns.Value {
	fields := c.fields()
	switch {
	case t == dns.A || t == dns.AAAA:
		values := make([]dns.Value, len(fields))
		for i, address := range fields {
			values[i].Text = dns.Observed(t, address)
		}
		return values
	case t == dns.TXT:
		// Some tools put zone-file quotes round the text.
		return []dns.Value{{Text: dns.QuoteTXT(dns.SplitTXT(strings.Join(fields, ""))...)}}
	case t == dns.CAA && len(fields) == 3:
		fields[2] = dns.QuoteTXT(fields[2])
	}
	return []dns.Value{{Text: backend.ObservedUndotted(t, strings.Join(fields, " "))}}
}
