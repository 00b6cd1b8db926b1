package main

import (
	"context"
	"encoding/xml"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// ruleset is a PMD ruleset, a Checkstyle configuration, or SpotBugs with its defaults.
type ruleset struct {
	id, tool string
	// file is in the repository, or in the jar of the artifact that is named.
	artifact, file string
}

const (
	pmdJar      = "net.sourceforge.pmd:pmd-java:7.19.0"
	mavenPlugin = "org.apache.maven.plugins:maven-pmd-plugin:3.28.0"
)

var rulesets = []ruleset{
	{id: "core", tool: pmd, file: "rulesets/core.xml"},
	{id: "quickstart", tool: pmd, artifact: pmdJar, file: "rulesets/java/quickstart.xml"},
	{id: "maven", tool: pmd, artifact: mavenPlugin, file: "rulesets/java/maven-pmd-plugin-default.xml"},
	{id: "errorprone", tool: pmd, artifact: pmdJar, file: "category/java/errorprone.xml"},
	{id: "typical-pmd", tool: pmd, file: "rulesets/typical-pmd.xml"},
	{id: spotBugs, tool: spotBugs},
	{id: "typical-checkstyle", tool: checkstyle, file: "rulesets/typical-checkstyle.xml"},
}

func (r ruleset) name() string { return r.id }

func (g *group) has(set ruleset) bool { return slices.Contains(g.rulesets, set.id) }

// membership maps the rulesets to their files.
type membership map[string]ruleFile

type ruleFile struct {
	path, text string
	// rules are known only for PMD, of which one run serves several rulesets.
	rules map[string]bool
}

// holds reports whether a rule belongs to a ruleset.
func (m membership) holds(set ruleset, rule ruleID) bool {
	return rule.tool == set.tool && (set.tool != pmd || m[set.id].rules[rule.name])
}

func rulesOfRulesets(ctx context.Context, cache string) (membership, error) {
	jars, err := cached(cache, "published-rulesets", func(dir string) error { return fetchRulesets(ctx, dir) })
	if err != nil {
		return nil, err
	}
	members := membership{}
	for _, set := range rulesets {
		if set.file == "" {
			continue
		}
		file := set.file
		if set.artifact != "" {
			file = filepath.Join(unzipped(jars, set.artifact), set.file)
		}
		if members[set.id], err = readRules(file); err != nil {
			return nil, err
		}
	}
	return members, nil
}

func unzipped(dir, artifact string) string { return strings.TrimSuffix(jarOf(dir, artifact), ".jar") }

func fetchRulesets(ctx context.Context, dir string) error {
	artifacts := []string{pmdJar, mavenPlugin}
	if err := download(ctx, dir, artifacts, false); err != nil {
		return err
	}
	for _, artifact := range artifacts {
		if err := unzip(jarOf(dir, artifact), unzipped(dir, artifact)); err != nil {
			return err
		}
	}
	return nil
}

func readRules(file string) (ruleFile, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return ruleFile{}, err
	}
	var set struct {
		Rules []struct {
			Name string `xml:"name,attr"`
			Ref  string `xml:"ref,attr"`
		} `xml:"rule"`
	}
	if err := xml.Unmarshal(data, &set); err != nil {
		return ruleFile{}, fmt.Errorf("%s: %w", file, err)
	}
	names := map[string]bool{}
	for _, rule := range set.Rules {
		names[rule.Name], names[path.Base(rule.Ref)] = true, true
	}
	file, err = filepath.Abs(file)
	return ruleFile{file, string(data), names}, err
}

// merged is one ruleset with the rules of all. PMD would run a rule once for each ruleset that it is given.
func merged(sets []ruleFile) string {
	var refs strings.Builder
	for _, set := range sets {
		refs.WriteString(`<rule ref="`)
		_ = xml.EscapeText(&refs, []byte(set.path))
		refs.WriteString("\"/>\n")
	}
	return `<ruleset name="all" xmlns="http://pmd.sourceforge.net/ruleset/2.0.0"><description>All</description>` + "\n" +
		refs.String() + "</ruleset>\n"
}
