package plan

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/frontage-io/frontage/internal/cli"
	"github.com/frontage-io/frontage/internal/fault"
)

// maxInput is the most bytes that all files together may have.
const maxInput = 16 << 20

// Files are the flags that name manifests.
type Files struct {
	Filename  []string `help:"A file, a folder, or - for standard input. May be repeated." placeholder:"PATH" sep:"none" short:"f"`
	Kustomize []string `help:"A folder with a kustomization, to build. May be repeated." placeholder:"DIR" sep:"none" short:"k"`
	Recursive bool     `help:"Also read the folders below a folder." short:"R"`
}

// validate refuses flags that kubectl refuses too.
func (c *Files) validate() error {
	switch {
	case len(c.Filename)+len(c.Kustomize) == 0:
		return fault.InvalidSpec.Errorf("give --filename (-f) for files, or --kustomize (-k) for a kustomization")
	case len(c.Kustomize) > 0 && (len(c.Filename) > 0 || c.Recursive):
		return fault.InvalidSpec.Errorf("-k goes with neither -f nor -R: list the files in the kustomization, or give them apart")
	}
	return nil
}

func (c *Files) read(stdin io.Reader) ([]file, error) {
	if len(c.Kustomize) > 0 {
		return build(c.Kustomize)
	}
	return readFiles(c.Filename, c.Recursive, stdin)
}

type file struct {
	name string
	text []byte
}

// readFiles reads the paths as kubectl does: a folder gives its YAML and JSON files.
func readFiles(paths []string, recursive bool, stdin io.Reader) ([]file, error) {
	var names []string
	var found fault.List
	for _, path := range paths {
		if expanded, err := expand(path, recursive); err != nil {
			found.Invalid("--filename", "%w", err)
		} else {
			names = append(names, expanded...)
		}
	}
	var files []file
	in, seen := cli.Input{Stdin: stdin, Limit: maxInput}, map[string]bool{}
	for _, name := range names {
		if seen[name] {
			continue
		}
		seen[name] = true
		text, err := in.Read(name)
		if name == cli.Stdin {
			name = "stdin"
		}
		switch {
		case !utf8.ValidString(text):
			found.Invalid(name, "it is not Unicode text: save it as UTF-8")
		case errors.Is(err, cli.ErrTooLarge):
			found.Invalid(name, "%w: give it in parts", err)
			return nil, found.Err()
		case errors.Is(err, cli.ErrNotText):
			found.Invalid(name, "%w: save it as UTF-8", err)
		case err != nil:
			found.Invalid("--filename", "%w", err)
		}
		files = append(files, file{name, []byte(text)})
	}
	return files, found.Err()
}

func expand(path string, recursive bool) (names []string, err error) {
	if path == cli.Stdin {
		return []string{path}, nil
	}
	if info, err := os.Stat(path); err == nil && !info.IsDir() && isKustomization(path) {
		return nil, unbuilt(path)
	} else if err != nil || !info.IsDir() {
		return []string{filepath.Clean(path)}, err
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", path, err)
		case d.IsDir() && name != "." && !recursive:
			return fs.SkipDir
		case !d.IsDir() && isKustomization(name):
			return unbuilt(filepath.Join(path, name))
		case !d.IsDir() && slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))):
			names = append(names, filepath.Join(path, name))
		}
		return nil
	})
	if err == nil && len(names) == 0 {
		err = errors.New(path + " has no .yaml, .yml or .json file: name another folder, or give -R for those below it")
	}
	return names, err
}
