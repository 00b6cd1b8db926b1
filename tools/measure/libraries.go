package main

import (
	"archive/zip"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// library is a release in Maven Central. Coordinates read group:artifact:version.
type library struct {
	coordinates string
	style       string
	// needs are the dependencies that the library's POM does not pass on.
	needs []string
	// tested says that it publishes a jar of its tests.
	tested bool
}

var libraries = []library{
	{coordinates: "commons-cli:commons-cli:1.4", style: "braces on their own lines", tested: true},
	{coordinates: "org.apache.james:apache-mime4j-core:0.8.4", style: "Sun conventions", tested: true,
		needs: []string{"commons-io:commons-io:2.6"}},
	{coordinates: "com.google.code.gson:gson:2.8.9", style: "two spaces, generics, reflection"},
	{coordinates: "org.jsoup:jsoup:1.15.4", style: "Java 8, few braces",
		needs: []string{"com.google.code.findbugs:jsr305:3.0.2"}},
	{coordinates: "com.jcraft:jsch:0.1.55", style: "dense, tabs mixed with spaces",
		needs: []string{"com.jcraft:jzlib:1.1.3"}},
	{coordinates: "org.apache-extras.beanshell:bsh:2.0b6", style: "Java 1.1, tabs, a generated parser",
		// Its sources lack the copy of ASM that its jar holds.
		needs: []string{"javax.servlet:servlet-api:2.5", "org.apache-extras.beanshell:bsh:2.0b6"}},
}

// testRunner finds and runs JUnit 3, 4 and 5 tests.
const testRunner = "org.junit.platform:junit-platform-console-standalone:1.10.5"

func (l library) name() string    { return strings.Split(l.coordinates, ":")[1] }
func (l library) version() string { return strings.Split(l.coordinates, ":")[2] }

// fetch puts the library's sources in dir/src, its tests in dir/tests, and what both need in dir/lib.
func (l library) fetch(ctx context.Context, dir string) error {
	folders := map[string]string{"sources": "src"}
	artifacts := append([]string{l.coordinates + ":sources"}, l.needs...)
	if l.tested {
		folders["tests"] = "tests"
		artifacts = append(artifacts, l.coordinates+":tests", testRunner)
	}
	if err := download(ctx, dir, artifacts, true); err != nil {
		return err
	}
	for classifier, folder := range folders {
		jar := filepath.Join(dir, "lib", l.name()+"-"+classifier+".jar")
		if err := unzip(jar, filepath.Join(dir, folder)); err != nil {
			return err
		}
		if err := os.Remove(jar); err != nil {
			return err
		}
	}
	// The libraries are compiled on the class path.
	return os.RemoveAll(filepath.Join(dir, "src", "module-info.java"))
}

// download copies artifacts (group:artifact:version[:classifier]) to dir/lib, under names without the version.
func download(ctx context.Context, dir string, artifacts []string, withDependencies bool) error {
	var pom strings.Builder
	pom.WriteString("<project><modelVersion>4.0.0</modelVersion>" +
		"<groupId>reviewfix</groupId><artifactId>measure</artifactId><version>1</version><dependencies>\n")
	for _, artifact := range artifacts {
		parts := strings.Split(artifact+":", ":")
		fmt.Fprintf(&pom, "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><classifier>%s</classifier>",
			parts[0], parts[1], parts[2], parts[3])
		if !withDependencies {
			pom.WriteString("<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>")
		}
		pom.WriteString("</dependency>\n")
	}
	pom.WriteString("</dependencies></project>\n")
	if err := os.WriteFile(filepath.Join(dir, "pom.xml"), []byte(pom.String()), 0o644); err != nil {
		return err
	}
	_, err := run(ctx, dir, "mvn", "--batch-mode", "--quiet",
		"org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies", "-DoutputDirectory=lib", "-Dmdep.stripVersion")
	return err
}

func unzip(jar, dir string) error {
	archive, err := zip.OpenReader(jar)
	if err != nil {
		return err
	}
	defer archive.Close()
	return os.CopyFS(dir, archive)
}

// cached returns the folder parent/name, which fill makes if it is not there. It appears whole or not at all.
func cached(parent, name string, fill func(dir string) error) (string, error) {
	dir := filepath.Join(parent, name)
	if exists(dir) {
		return dir, nil
	}
	if err := os.MkdirAll(parent, 0o755); err != nil {
		return "", err
	}
	draft, err := os.MkdirTemp(parent, "draft-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(draft)
	if err := fill(draft); err != nil {
		return "", err
	}
	if err := os.Rename(draft, dir); err != nil && !exists(dir) {
		return "", err
	}
	return dir, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
