package main

import (
	"context"
	"encoding/xml"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// ruleset is a PMD ruleset, or SpotBugs with its defaults.
type ruleset struct {
	id string
	// file is in the repository, or in the jar that is named.
	jar, file string
	// target is the percentage of its findings that should be gone, if one is set.
	target int
}

const (
	pmdJar      = "net.sourceforge.pmd:pmd-java:7.19.0"
	mavenPlugin = "org.apache.maven.plugins:maven-pmd-plugin:3.28.0"
	spotBugs    = "spotbugs"
)

var rulesets = []ruleset{
	{id: "core", file: "rulesets/core.xml", target: 85},
	{id: "quickstart", jar: "pmd-java", file: "rulesets/java/quickstart.xml", target: 75},
	{id: "maven", jar: "maven-pmd-plugin", file: "rulesets/java/maven-pmd-plugin-default.xml"},
	{id: "errorprone", jar: "pmd-java", file: "category/java/errorprone.xml"},
	{id: spotBugs},
}

func (r ruleset) name() string { return r.id }

// membership maps the PMD rulesets to their files and rules.
type membership map[string]pmdRules

type pmdRules struct {
	path  string
	rules map[string]bool
}

// holds reports whether a rule belongs to a ruleset.
func (m membership) holds(set ruleset, rule ruleID) bool {
	if set.id == spotBugs {
		return rule.tool == spotBugs
	}
	return rule.tool != spotBugs && m[set.id].rules[rule.name]
}

func rulesOfRulesets(ctx context.Context, cache string) (membership, error) {
	jars, err := cached(cache, "rulesets", func(dir string) error { return fetchRulesets(ctx, dir) })
	if err != nil {
		return nil, err
	}
	members := membership{}
	for _, set := range rulesets {
		if set.id == spotBugs {
			continue
		}
		file := filepath.Join(jars, set.jar, set.file)
		if set.jar == "" {
			if file, err = filepath.Abs(set.file); err != nil {
				return nil, err
			}
		}
		rules, err := ruleNames(file)
		if err != nil {
			return nil, err
		}
		members[set.id] = pmdRules{file, rules}
	}
	return members, nil
}

func fetchRulesets(ctx context.Context, dir string) error {
	if err := download(ctx, dir, []string{pmdJar, mavenPlugin}, false); err != nil {
		return err
	}
	for _, jar := range []string{"pmd-java", "maven-pmd-plugin"} {
		if err := unzip(filepath.Join(dir, "lib", jar+".jar"), filepath.Join(dir, jar)); err != nil {
			return err
		}
	}
	return nil
}

func ruleNames(file string) (map[string]bool, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var set struct {
		Rules []struct {
			Name string `xml:"name,attr"`
			Ref  string `xml:"ref,attr"`
		} `xml:"rule"`
	}
	if err := xml.Unmarshal(data, &set); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	names := map[string]bool{}
	for _, rule := range set.Rules {
		names[rule.Name], names[path.Base(rule.Ref)] = true, true
	}
	return names, nil
}

// merged is one ruleset with the rules of all. PMD would run a rule once for each ruleset that it is given.
func (m membership) merged() string {
	var refs strings.Builder
	for _, set := range rulesets {
		if set.id != spotBugs {
			refs.WriteString(`<rule ref="`)
			_ = xml.EscapeText(&refs, []byte(m[set.id].path))
			refs.WriteString("\"/>\n")
		}
	}
	return `<ruleset name="all" xmlns="http://pmd.sourceforge.net/ruleset/2.0.0"><description>All</description>` + "\n" +
		refs.String() + "</ruleset>\n"
}
