package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// The analyzers.
const (
	pmd        = "pmd"
	spotBugs   = "spotbugs"
	checkstyle = "checkstyle"
)

// analysis is one run of a tool, which serves all the rulesets that a group has for it.
type analysis struct {
	tool string
	// configuration is the text of the tool's XML file.
	configuration string
	// id changes with the rules, so that a kept report is never that of other rules.
	id string
}

func (m membership) analyses(g *group) (all []analysis) {
	for _, tool := range []string{pmd, spotBugs, checkstyle} {
		var sets []ruleFile
		hash := sha256.New()
		for _, set := range rulesets {
			if set.tool == tool && g.has(set) {
				sets = append(sets, m[set.id])
				hash.Write([]byte(m[set.id].text))
			}
		}
		if len(sets) == 0 {
			continue
		}
		run := analysis{tool: tool, configuration: sets[0].text, id: fmt.Sprintf("%s-%.4x", tool, hash.Sum(nil))}
		if tool == pmd {
			run.configuration = merged(sets)
		}
		all = append(all, run)
	}
	return all
}

// analyze writes a tool's SARIF report on some files or folders of the compiled project, with paths that suit any copy of it.
func (p project) analyze(ctx context.Context, a analysis, report string, paths ...string) (err error) {
	configuration := filepath.Join(filepath.Dir(report), a.tool+".xml")
	if err := os.WriteFile(configuration, []byte(a.configuration), 0o644); err != nil {
		return err
	}
	switch a.tool {
	case spotBugs:
		err = p.runSpotBugs(ctx, report, paths)
	case checkstyle:
		// Its exit status is the number of findings. A crash leaves the report empty.
		_, err = run(ctx, p.dir, "checkstyle", append([]string{"-c", configuration, "-f", "sarif", "-o", report}, paths...)...)
		if err != nil && strings.Contains(err.Error(), "Checkstyle ends with") {
			err = nil
		}
	default:
		version := map[bool]string{true: "1.8", false: strconv.Itoa(p.release)}[p.release == 8]
		_, err = run(ctx, p.dir, "pmd", "check", "--no-progress", "--no-cache", "--no-fail-on-violation", "--no-fail-on-error",
			"--format", "sarif", "--report-file", report, "--use-version", "java-"+version, "--rulesets", configuration,
			"--aux-classpath", p.classPath(), "--dir", strings.Join(paths, ","))
	}
	sarif, unread := os.ReadFile(report)
	if err := cmp.Or(err, unread); err != nil {
		return err
	}
	root := (&url.URL{Path: filepath.ToSlash(p.dir) + "/"}).EscapedPath()
	for _, scheme := range []string{"file://", "file:"} {
		sarif = bytes.ReplaceAll(sarif, []byte(scheme+root), nil)
	}
	return os.WriteFile(report, sarif, 0o644)
}

// runSpotBugs leaves the tests out, as its plugins do.
func (p project) runSpotBugs(ctx context.Context, report string, paths []string) error {
	var classes []string
	for _, path := range paths {
		if inRoot, isMain := strings.CutPrefix(path, mainRoot); isMain {
			base := p.path(mainOutput + strings.TrimSuffix(inRoot, ".java"))
			for _, pattern := range []string{base, base + ".class", base + "$*.class"} {
				found, _ := filepath.Glob(pattern)
				classes = append(classes, found...)
			}
		}
	}
	if len(classes) == 0 {
		return os.WriteFile(report, []byte(`{"version": "2.1.0", "runs": []}`), 0o644)
	}
	arguments := []string{"-textui", "-quiet", "-dontCombineWarnings", "-sarif=" + report, "-auxclasspath", p.classPath()}
	_, err := run(ctx, p.dir, "spotbugs", append(arguments, classes...)...)
	return err
}
