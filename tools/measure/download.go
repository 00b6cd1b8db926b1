package main

import (
	"archive/zip"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const dependencyPlugin = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1"

// download copies artifacts (group:artifact:version[:classifier]) to dir/lib, as GROUP.ARTIFACT[-CLASSIFIER].jar.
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
		dependencyPlugin+":copy-dependencies", "-DoutputDirectory=lib", "-Dmdep.stripVersion", "-Dmdep.prependGroupId")
	return err
}

// jarOf is the file that download made of an artifact.
func jarOf(dir, artifact string) string {
	parts := strings.Split(artifact+":", ":")
	return filepath.Join(dir, "lib", strings.TrimSuffix(parts[0]+"."+parts[1]+"-"+parts[3], "-")+".jar")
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
