// Formatted counts the suggestions that pass a project's formatter, alone and with others. Run it in a checkout
// that passes the formatter, and give it the output of `reviewfix fix --format json`:
//
//	reviewfix fix --check pmd --format json | formatted 'mvn -q spotless:apply'
//
// Each choice of suggestions becomes a sibling of its file in a copy of the checkout, so the formatter runs once.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reviewfix/internal/proc"
	"reviewfix/internal/text"
)

// halves is how many random halves of the suggestions are tried.
const halves = 5

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: reviewfix fix --format json | formatted COMMAND")
	}
	if err := measure(context.Background(), ".", os.Args[1], os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

type hunk struct {
	Path  string
	First int `json:"start_line"`
	Last  int `json:"end_line"`
	Lines []string
}

type suggestion struct {
	hunk
	Hunks []hunk
	Rules []string
}

// choice is some suggestions that an author clicks.
type choice struct {
	kind, name string
	hunks      []hunk
	// files holds the changed files under their siblings' names.
	files map[string]string
}

func measure(ctx context.Context, checkout, formatter string, input io.Reader, output io.Writer) error {
	var result struct{ Suggestions, Patches []suggestion }
	if err := json.NewDecoder(input).Decode(&result); err != nil {
		return err
	}
	temporary, err := proc.NewTempDir("formatted-")
	if err != nil {
		return err
	}
	defer temporary.Remove()
	root := text.Root(temporary)
	if err := os.CopyFS(string(root), os.DirFS(checkout)); err != nil {
		return err
	}
	choices := choicesOf(slices.Concat(result.Suggestions, result.Patches))
	for i := range choices {
		if err := choices[i].write(root, i); err != nil {
			return err
		}
	}
	command := proc.Shell(ctx, string(root), formatter)
	command.Stdout, command.Stderr = os.Stderr, os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w", formatter, err)
	}
	return report(output, root, choices)
}

func choicesOf(suggestions []suggestion) []choice {
	random := rand.New(rand.NewPCG(1, 1))
	choices := []choice{{kind: "together"}}
	for i := range halves {
		choices = append(choices, choice{kind: "random halves", name: fmt.Sprint(i + 1)})
	}
	for _, s := range suggestions {
		if len(s.Hunks) == 0 {
			s.Hunks = []hunk{s.hunk}
		}
		for i := range 1 + halves {
			if i == 0 || random.IntN(2) == 0 {
				choices[i].hunks = append(choices[i].hunks, s.Hunks...)
			}
		}
		name := fmt.Sprintf("%s:%d %v", s.Hunks[0].Path, s.Hunks[0].First, s.Rules)
		choices = append(choices, choice{kind: "alone", name: name, hunks: s.Hunks})
	}
	return choices
}

func (c *choice) write(root text.Root, number int) error {
	files := map[string][]string{}
	for _, h := range slices.SortedFunc(slices.Values(c.hunks), func(a, b hunk) int { return b.First - a.First }) {
		if files[h.Path] == nil {
			source, err := root.Read(h.Path)
			if err != nil {
				return err
			}
			files[h.Path] = strings.Split(strings.ReplaceAll(string(source), "\r\n", "\n"), "\n")
		}
		files[h.Path] = slices.Replace(files[h.Path], h.First-1, h.Last, h.Lines...)
	}
	c.files = map[string]string{}
	for file, lines := range files {
		sibling := path.Join(path.Dir(file), fmt.Sprintf("Choice%d_%s", number, path.Base(file)))
		// The blank lines at the end show that the formatter has been at the file. It leaves one line break of them.
		c.files[sibling] = strings.TrimSuffix(strings.Join(lines, "\n"), "\n") + "\n"
		if err := os.WriteFile(filepath.Join(string(root), sibling), []byte(c.files[sibling]+"\n\n"), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func report(output io.Writer, root text.Root, choices []choice) (err error) {
	tried, passed := map[string]int{}, map[string]int{}
	for _, c := range choices {
		faults := c.faults(root)
		if tried[c.kind]++; len(faults) == 0 {
			passed[c.kind]++
			continue
		}
		fmt.Fprintf(output, "fails %s %s: %s\n", c.kind, c.name, strings.Join(faults, "; "))
		err = errors.New("some suggestions do not pass the formatter")
	}
	for _, kind := range slices.Sorted(maps.Keys(tried)) {
		fmt.Fprintf(output, "%s: %d of %d pass\n", kind, passed[kind], tried[kind])
	}
	return err
}

// faults gives the first line that the formatter changed in each file.
func (c *choice) faults(root text.Root) (faults []string) {
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		formatted, _ := root.Read(name)
		before, after := strings.Split(c.files[name], "\n"), strings.Split(strings.ReplaceAll(string(formatted), "\r\n", "\n"), "\n")
		for i := range max(len(before), len(after)) {
			if i >= len(before) || i >= len(after) || before[i] != after[i] {
				faults = append(faults, fmt.Sprintf("%s:%d", path.Base(name), i+1))
				break
			}
		}
	}
	return faults
}
