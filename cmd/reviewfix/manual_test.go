package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func pages(t *testing.T) map[string]string {
	files, err := filepath.Glob("../../docs/*.md")
	must(t, err)
	texts := map[string]string{}
	for _, file := range append(files, "../../README.md") {
		content, err := os.ReadFile(file)
		must(t, err)
		texts[file] = string(content)
	}
	return texts
}

var heading, punctuation = regexp.MustCompile(`(?m)^#+ (.+)`), regexp.MustCompile(`[^\w -]`)

func anchorsOf(page string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	link, code := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`), regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	all := pages(t)
	for file, text := range all {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target := file
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(file), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", file, err)
			} else if match[2] != "" && !slices.Contains(anchorsOf(all[target]), match[2]) {
				t.Errorf("%s: %s has no heading for #%s", file, target, match[2])
			}
		}
		if page := strings.TrimPrefix(file, "../../"); page != "README.md" && !strings.Contains(all["../../README.md"], "("+page+")") {
			t.Errorf("the README does not list %s", page)
		}
	}
}

func TestManualUsesOnlyFlagsThatExist(t *testing.T) {
	call := regexp.MustCompile("reviewfix (?:fix|pr|post|apply|stats|eval|dataset|rules|doctor)\\b(?:\\\\\n|[^`\n|'\"])*")
	flag := regexp.MustCompile(` --[a-z-]+`)
	known := flag.FindAllString(reference(t, "reviewfix"), -1)
	for file, text := range pages(t) {
		for _, name := range flag.FindAllString(strings.Join(call.FindAllString(text, -1), "\n"), -1) {
			if !slices.Contains(known, name) {
				t.Errorf("%s uses%s", file, name)
			}
		}
	}
}

func TestReadmeShowsRealOutput(t *testing.T) {
	_, transcript, _ := strings.Cut(pages(t)["../../README.md"], "```diff\n")
	transcript, _, _ = strings.Cut(transcript, "```")
	output := run(t, "../..", "reviewfix", "fix", "--report", "examples/maven/pmd.sarif")
	for part := range strings.SplitSeq(transcript, "...\n") {
		if part == "" || !strings.Contains(output, part) {
			t.Errorf("the README shows\n%s\nbut the output is\n%s", part, output)
		}
	}
}
