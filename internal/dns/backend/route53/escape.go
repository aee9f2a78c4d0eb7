package route53

import (
	"fmt"
	"strconv"
	"strings"
)

// Route 53 writes \ddd in octal, where zone files and the model use decimal.
const (
	octal   = 8
	decimal = 10
)

// encodeName returns a name as Route 53 lists it.
func encodeName(name string) string {
	var b strings.Builder
	for _, c := range []byte(strings.TrimSuffix(name, ".")) {
		if c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || strings.IndexByte(`-_.\`, c) >= 0 {
			b.WriteByte(c)
		} else {
			fmt.Fprintf(&b, `\%03o`, c)
		}
	}
	return b.String() + "."
}

// decodeName returns a name in canonical form. What no managed name can hold,
// such as a dot within a label, stays escaped, so it is never taken for one.
func decodeName(name string) string {
	return strings.ToLower(strings.TrimSuffix(decodeValue(name), "."))
}

// encodeValue returns a canonical value as Route 53 takes it.
func encodeValue(text string) string {
	return rewrite(text, decimal, func(c byte, escaped, quoted bool) string {
		if escaped || !quoted && (c == '*' || c == '/') {
			return fmt.Sprintf(`\%03o`, c)
		}
		return ""
	})
}

// decodeValue returns a value of Route 53 in zone-file form. Outside quotes,
// an escape is part of a name.
func decodeValue(text string) string {
	return rewrite(text, octal, func(c byte, escaped, quoted bool) string {
		switch {
		case escaped && quoted:
			return fmt.Sprintf(`\%03d`, c)
		case escaped && c > ' ' && c <= '~' && c != '.' && c != '\\':
			return string(rune(c))
		default:
			return ""
		}
	})
}

// rewrite offers each byte of a value to spell, which returns "" to leave it
// as it is. A byte is escaped if it is written as a number in the given base.
func rewrite(text string, base int, spell func(c byte, escaped, quoted bool) string) string {
	if !strings.ContainsAny(text, `\*/`) {
		return text
	}
	var b strings.Builder
	for quoted := false; text != ""; {
		width, spelling := 1, ""
		switch text[0] {
		case '"':
			quoted = !quoted
		case '\\':
			width = min(2, len(text))
			if n, err := strconv.ParseUint(text[1:min(4, len(text))], base, 8); err == nil && len(text) >= 4 {
				width, spelling = 4, spell(byte(n), true, quoted)
			}
		default:
			spelling = spell(text[0], false, quoted)
		}
		if spelling == "" {
			spelling = text[:width]
		}
		b.WriteString(spelling)
		text = text[width:]
	}
	return b.String()
}
