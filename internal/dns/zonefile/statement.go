package zonefile

import (
	"errors"
	"iter"
	"slices"
	"strings"
)

// usualFields are a name, a TTL, a class, a type and a value of one or two.
const usualFields = 6

var (
	errOpenQuote  = errors.New("a quote is not closed on its line: close it")
	errOpenParen  = errors.New("a parenthesis is not closed: close it")
	errStrayParen = errors.New("a parenthesis is closed and was not opened: open it, or remove it")
)

// A statement is a line of a zone file, or the lines that parentheses join.
// The parser stops at its first error, so it is given one statement at a time.
type statement struct {
	line int
	// indented is whether it has no owner of its own.
	indented bool
	// fields keep their quotes and escapes.
	fields  []string
	comment string
	// flaw is a quote or a parenthesis without its partner.
	flaw error
	// depth is how many parentheses are open.
	depth int
}

// statements also yields lines that have only a comment.
func statements(lines []string) iter.Seq[statement] {
	return func(yield func(statement) bool) {
		for i := 0; i < len(lines); {
			s, n := cutStatement(lines[i:])
			s.line = i + 1
			i += n
			if (len(s.fields) > 0 || s.comment != "" || s.flaw != nil) && !yield(s) {
				return
			}
		}
	}
}

// cutStatement returns the first statement, and how many lines it has.
func cutStatement(lines []string) (statement, int) {
	first := scanLine(lines[0], 0)
	s, n := first, 1
	comments := []string{s.comment}
	for ; s.flaw == nil && s.depth > 0 && n < len(lines); n++ {
		next := scanLine(lines[n], s.depth)
		if next.depth > s.depth {
			break // That is the start of another record.
		}
		s.fields, s.depth, s.flaw = append(s.fields, next.fields...), next.depth, next.flaw
		comments = append(comments, next.comment)
	}
	if s.flaw == nil && s.depth == 0 {
		s.comment = strings.TrimSpace(strings.Join(comments, " "))
		return s, n
	}
	if s.flaw == nil {
		s.flaw = errOpenParen
	}
	// Its end is not known, so it goes on while lines look like no record.
	first.flaw = s.flaw
	for n = 1; n < len(lines); n++ {
		if next := scanLine(lines[n], 0); !next.indented || slices.ContainsFunc(next.fields, isKnownType) {
			break
		}
	}
	return first, n
}

// scanLine splits one line, before which the given number of parentheses are open.
func scanLine(line string, depth int) statement {
	s := statement{depth: depth, indented: strings.HasPrefix(line, " ") || strings.HasPrefix(line, "\t")}
	s.fields = make([]string, 0, usualFields)
	for {
		line = strings.TrimLeft(line, " \t")
		if line == "" {
			return s
		}
		n := 1
		switch line[0] {
		case ';':
			s.comment = line
			return s
		case '(':
			s.depth++
		case ')':
			if s.depth == 0 {
				s.flaw = errStrayParen
			}
			s.depth = max(s.depth-1, 0)
		default:
			var closed bool
			if n, closed = fieldEnd(line); !closed {
				s.flaw = errOpenQuote
			}
			s.fields = append(s.fields, line[:n])
		}
		line = line[n:]
	}
}

func fieldEnd(text string) (end int, closed bool) {
	quoted := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && strings.IndexByte(" \t;()", c) >= 0:
			return i, true
		}
	}
	return len(text), !quoted
}
