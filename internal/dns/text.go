package dns

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// maxString is the length of the longest string in a TXT record.
const maxString = 255

var errOpenQuote = errors.New(`a quote is not closed, or an escape is not valid: close the quote, write " as \" and \ as \\, or give the text without quotes`)

// parseTXT takes plain text, in which a backslash is a backslash, or strings
// in zone-file quotes, whose boundaries are kept.
func parseTXT(text string) (string, error) {
	if chunks, ok := unquote(text); ok {
		return QuoteTXT(chunks...), nil
	}
	if strings.HasPrefix(text, `"`) && (strings.Count(text, `"`)%2 == 1 || strings.Contains(text, `\`)) {
		return "", errOpenQuote
	}
	if text == "" {
		return "", errors.New(`it is empty: give some text, or "" in quotes for an empty string`)
	}
	return QuoteTXT(text), nil
}

// QuoteTXT returns the canonical value of a TXT record that holds the given
// strings, splitting those that are too long.
func QuoteTXT(chunks ...string) string {
	quoted := make([]string, 0, len(chunks))
	for _, c := range chunks {
		for ; len(c) > maxString; c = c[maxString:] {
			quoted = append(quoted, quote(c[:maxString]))
		}
		quoted = append(quoted, quote(c))
	}
	return strings.Join(quoted, " ")
}

// SplitTXT returns the strings of a TXT value in quotes, or else the value itself.
func SplitTXT(text string) []string {
	if chunks, ok := unquote(text); ok {
		return chunks
	}
	return []string{text}
}

func quote(s string) string {
	var b strings.Builder
	b.Grow(len(s) + 2)
	b.WriteByte('"')
	for i := range len(s) {
		switch c := s[i]; {
		case c == '"' || c == '\\':
			b.WriteByte('\\')
			b.WriteByte(c)
		case c < ' ' || c > '~':
			fmt.Fprintf(&b, `\%03d`, c)
		default:
			b.WriteByte(c)
		}
	}
	b.WriteByte('"')
	return b.String()
}

// unquote decodes text that consists of quoted strings and nothing else.
func unquote(text string) (chunks []string, ok bool) {
	for text != "" {
		chunk, rest, ok := cutQuoted(text)
		if !ok {
			return nil, false
		}
		chunks, text = append(chunks, chunk), strings.TrimSpace(rest)
	}
	return chunks, len(chunks) > 0
}

func cutQuoted(text string) (chunk, rest string, ok bool) {
	if text[0] != '"' {
		return "", "", false
	}
	if chunk, rest, closed := strings.Cut(text[1:], `"`); closed && !strings.Contains(chunk, `\`) {
		return chunk, rest, true
	}
	var b strings.Builder
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			return b.String(), text[i+1:], true
		case c != '\\' || i+1 == len(text):
			b.WriteByte(c)
		case text[i+1] < '0' || text[i+1] > '9':
			i++
			b.WriteByte(text[i])
		default:
			n, err := strconv.ParseUint(text[i+1:min(i+4, len(text))], 10, 8)
			if err != nil {
				return "", "", false
			}
			b.WriteByte(byte(n))
			i += 3
		}
	}
	return "", "", false
}
