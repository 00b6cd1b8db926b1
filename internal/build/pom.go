package build

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"path"
	"slices"
	"strings"

	"reviewfix/internal/text"
)

// POM is what is read of a pom.xml.
type POM struct {
	Artifact string `xml:"artifactId"`
	Parent   struct {
		Group    string `xml:"groupId"`
		Artifact string `xml:"artifactId"`
		Version  string `xml:"version"`
		Path     string `xml:"relativePath"`
	} `xml:"parent"`
	Modules     []string  `xml:"modules>module"`
	Subprojects []string  `xml:"subprojects>subproject"`
	Plugins     []Plugin  `xml:"build>plugins>plugin"`
	Managed     []Plugin  `xml:"build>pluginManagement>plugins>plugin"`
	Profiles    []Profile `xml:"profiles>profile"`
}

// Profile is a part of a POM that is not always in force.
type Profile struct {
	ID       string   `xml:"id"`
	IsActive string   `xml:"activation>activeByDefault"`
	JDK      string   `xml:"activation>jdk"`
	Modules  []string `xml:"modules>module"`
	Plugins  []Plugin `xml:"build>plugins>plugin"`
}

// Plugin is one that a POM names.
type Plugin struct {
	Group         string    `xml:"groupId"`
	Artifact      string    `xml:"artifactId"`
	Configuration *struct{} `xml:"configuration"`
	Executions    []struct {
		ID            string    `xml:"id"`
		Goals         []string  `xml:"goals>goal"`
		Configuration *struct{} `xml:"configuration"`
	} `xml:"executions>execution"`
}

// POM reads what it can of a folder's POM. If that is faulty, Maven will say so.
func (c Checkout) POM(dir string) POM {
	content, _ := c.Root.Read(path.Join(dir, "pom.xml"))
	return parsePOM(content)
}

func parsePOM(content []byte) (parsed POM) {
	decoder := xml.NewDecoder(text.Decoded(bytes.NewReader(content)))
	decoder.CharsetReader, decoder.Strict = text.CharsetReader, false
	_ = decoder.Decode(&parsed)
	return parsed
}

// Execution returns "@id" if the goal is configured inside an execution, which a plain call of it would not see.
func (p POM) Execution(artifact, goal string) string {
	for _, plugin := range p.Plugins {
		for _, execution := range plugin.Executions {
			if plugin.Artifact == artifact && execution.Configuration != nil && slices.Contains(execution.Goals, goal) {
				return "@" + cmp.Or(strings.TrimSpace(execution.ID), "default")
			}
		}
	}
	return ""
}

// reactorOf climbs from a module to the topmost POM that builds it.
func (c Checkout) reactorOf(module string) string {
	for _, dir := range Ancestors(module)[1:] {
		parsed := c.POM(dir)
		modules := slices.Concat(parsed.Modules, parsed.Subprojects)
		for _, profile := range parsed.Profiles {
			modules = append(modules, profile.Modules...)
		}
		if slices.ContainsFunc(modules, func(listed string) bool {
			return path.Join(dir, strings.TrimSuffix(strings.ReplaceAll(strings.TrimSpace(listed), `\`, "/"), "pom.xml")) == module
		}) {
			module = dir
		}
	}
	return module
}
