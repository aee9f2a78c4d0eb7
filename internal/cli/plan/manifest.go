package plan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	yamlv3 "go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/dns/source/recordgroup"
	"github.com/frontage-io/frontage/internal/fault"
)

// A manifest is one object of a file.
type manifest struct {
	*unstructured.Unstructured
	doc *document
	// path leads from the document to an item of a List.
	path string
}

// A document is a part of a file, from the given line on.
type document struct {
	file   string
	line   int
	text   []byte
	isJSON bool
	// tree parses the text again, for its lines.
	tree func() *yamlv3.Node
}

func newDocument(name string, line int, text []byte, isJSON bool) *document {
	return &document{name, line, text, isJSON, sync.OnceValue(func() *yamlv3.Node {
		var root yamlv3.Node
		if yamlv3.Unmarshal(text, &root) != nil || len(root.Content) == 0 {
			return &yamlv3.Node{Line: 1}
		}
		return root.Content[0]
	})}
}

// at returns the place of a field such as spec.values[1], or of as much of it as is there.
func (m manifest) at(field string) Source {
	at, _ := m.find(field)
	return at
}

// atSet returns the place of a group's set. Only a literal block has a zone file's lines as they are.
func (m manifest) atSet(p recordgroup.Place) Source {
	at, value := m.find(p.Field())
	if p.Line > 0 && value != nil && value.Style&yamlv3.LiteralStyle != 0 {
		at.Line = m.doc.line + value.Line - 1 + int(p.Line)
	}
	return at
}

// find is at, and also returns the field's value if it is there.
func (m manifest) find(field string) (Source, *yamlv3.Node) {
	node := m.doc.tree()
	line := node.Line
	for _, step := range strings.FieldsFunc(m.path+"."+field, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		var label *yamlv3.Node
		if label, node = descend(node, step); node == nil {
			break
		}
		line = label.Line
	}
	return Source{File: m.doc.file, Line: m.doc.line + line - 1}, node
}

func descend(n *yamlv3.Node, step string) (label, value *yamlv3.Node) {
	if i, err := strconv.Atoi(step); err == nil && n.Kind == yamlv3.SequenceNode && i >= 0 && i < len(n.Content) {
		return n.Content[i], n.Content[i]
	}
	for i := 0; n.Kind == yamlv3.MappingNode && i+1 < len(n.Content); i += 2 {
		if n.Content[i].Value == step {
			return n.Content[i], n.Content[i+1]
		}
	}
	return nil, nil
}

func (m manifest) errorf(field, format string, args ...any) error {
	what := strings.TrimSpace(m.GetKind() + " " + m.GetName())
	if what != "" {
		what += ": "
	}
	f := m.finding(field, fmt.Sprintf(format, args...))
	return placed{fault.InvalidSpec.Errorf("%s: %.300s%s", f.Source, what, f.Message), f}
}

func (m manifest) finding(field, message string) Finding {
	return Finding{Source: m.at(field), Kind: m.GetKind(), Namespace: m.GetNamespace(), Name: m.GetName(), Message: fmt.Sprintf("%.1000s", message)}
}

// invalid returns what the API server would refuse the manifest for.
func (m manifest) invalid(e *field.Error) error {
	return m.errorf(e.Field, "%s", strings.NewReplacer("<nil>: ", "", "Forbidden: ", "").Replace(e.Error()))
}

// A placed error knows where in the files its cause is.
type placed struct {
	error
	finding Finding
}

func (p placed) Unwrap() error { return p.error }

var separator = regexp.MustCompile(`^---(\s|$)`)

// documents splits a file, which is a stream of JSON objects or else YAML.
func (f file) documents() []*document {
	if docs := f.jsonDocuments(); docs != nil {
		return docs
	}
	var docs []*document
	start, end, first, number := 0, 0, 1, 1
	for line := range bytes.Lines(f.text) {
		if separator.Match(line) {
			docs = append(docs, newDocument(f.name, first, f.text[start:end], false))
			start, first = end, number
		}
		end, number = end+len(line), number+1
	}
	return append(docs, newDocument(f.name, first, f.text[start:], false))
}

func (f file) jsonDocuments() (docs []*document) {
	d := json.NewDecoder(bytes.NewReader(f.text))
	for line, counted := 1, 0; ; {
		var raw json.RawMessage
		if err := d.Decode(&raw); errors.Is(err, io.EOF) {
			return docs
		} else if err != nil {
			return nil
		}
		start := int(d.InputOffset()) - len(raw)
		line, counted = line+bytes.Count(f.text[counted:start], []byte("\n")), start
		docs = append(docs, newDocument(f.name, line, raw, true))
	}
}

// decode reads YAML 1.1, as kubectl does.
func (d *document) decode(aliases *cli.Aliases) (value any, err error) {
	raw := d.text
	if !d.isJSON {
		if raw, err = d.toJSON(aliases); err != nil {
			return nil, d.unparsed(err)
		}
	}
	if err := kjson.Unmarshal(raw, &value); err != nil {
		return nil, manifest{&unstructured.Unstructured{}, d, ""}.errorf("", "%v", err)
	}
	// YAML in flow style ends at its brace, and that parser would drop what follows.
	if !d.isJSON && value != nil && d.trailing() {
		return nil, manifest{&unstructured.Unstructured{}, d, ""}.errorf("", "more follows this document: put a line with --- between documents")
	}
	return value, nil
}

var lineInMessage = regexp.MustCompile(`\bline (\d+)`)

// unparsed places a parser's error, which has its line only in its text.
func (d *document) unparsed(err error) error {
	f := Finding{Source: Source{File: d.file, Line: d.line}, Message: fmt.Sprintf("%.1000v", err)}
	if match := lineInMessage.FindStringSubmatch(f.Message); match != nil {
		f.Source.Line, _ = strconv.Atoi(match[1])
	}
	return placed{fault.InvalidSpec.Errorf("%s: %.1000w", d.file, err), f}
}

func (d *document) toJSON(aliases *cli.Aliases) ([]byte, error) {
	// Blank lines in front make a parser count as the file does.
	inPlace := func() []byte { return append(bytes.Repeat([]byte("\n"), d.line-1), d.text...) }
	if err := aliases.Check(string(d.text), d.line); errors.Is(err, cli.ErrAliases) {
		return nil, err
	} else if err != nil {
		return nil, cmp.Or(new(cli.Aliases).Check(string(inPlace()), 1), err)
	}
	raw, err := yaml.YAMLToJSONStrict(d.text)
	if err != nil {
		_, err = yaml.YAMLToJSONStrict(inPlace())
	}
	return raw, err
}

func (d *document) trailing() bool {
	stream := yamlv3.NewDecoder(bytes.NewReader(d.text))
	var first, second yamlv3.Node
	return stream.Decode(&first) == nil && !errors.Is(stream.Decode(&second), io.EOF)
}

// maxErrors is how many mistakes in the files are worth reading at once.
const maxErrors = 20

// mistakes are what the API server would refuse the files for.
type mistakes []error

func (m mistakes) Error() string   { return errors.Join(m...).Error() }
func (m mistakes) Unwrap() []error { return m }

// full reports whether it is of no use to look for more mistakes.
func (m mistakes) full() bool { return len(m) > maxErrors }

// err returns nil for no mistake.
func (m mistakes) err() error {
	switch {
	case len(m) == 0:
		return nil
	case m.full():
		return append(m[:maxErrors], errors.New("there are more mistakes"))
	default:
		return m
	}
}

// parse returns the objects of the files, with the items of Lists in their place, or else the mistakes in them.
func parse(files []file) ([]manifest, error) {
	p := parseUpTo(files, maxErrors)
	if len(p.found) > 0 {
		return nil, p.found.err()
	}
	return p.all, nil
}

// parseUpTo reads on until it has more mistakes than the limit.
func parseUpTo(files []file, limit int) parsed {
	var aliases cli.Aliases
	p := parsed{limit: limit}
	for _, f := range files {
		for _, d := range f.documents() {
			value, err := d.decode(&aliases)
			if err != nil {
				p.found = append(p.found, err)
			} else if value != nil {
				p.flatten(d, "", value)
			}
			if len(p.found) > limit || errors.Is(err, cli.ErrAliases) {
				return p
			}
		}
	}
	return p
}

// parsed is what the documents so far hold.
type parsed struct {
	all   []manifest
	found mistakes
	limit int
}

func (p *parsed) flatten(d *document, path string, value any) {
	fields, _ := value.(map[string]any)
	m := manifest{&unstructured.Unstructured{Object: fields}, d, path}
	switch items, listed := fields["items"].([]any); {
	case m.GetKind() == "" || m.GetAPIVersion() == "":
		p.found = append(p.found, m.errorf("", "this is no Kubernetes object: give it an apiVersion and a kind"))
	case m.GroupVersionKind().Group == kustomizeGroup:
		p.found = append(p.found, m.errorf("kind", "this is a kustomization, whose patches -f would leave out: use -k with its folder"))
	case listed && strings.HasSuffix(m.GetKind(), "List"):
		for i := 0; i < len(items) && len(p.found) <= p.limit; i++ {
			p.flatten(d, fmt.Sprintf("%s.items[%d]", path, i), items[i])
		}
	default:
		p.all = append(p.all, m)
	}
}
