package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reviewfix/internal/cli"
)

const spotless = `<groupId>com.diffplug.spotless</groupId><artifactId>spotless-maven-plugin</artifactId><version>3.10.0</version>
	<configuration><java><%s/><removeUnusedImports/></java></configuration>`

// plugins holds each module's formatter.
var plugins = map[string]string{
	"google":   fmt.Sprintf(spotless, "googleJavaFormat"),
	"palantir": fmt.Sprintf(spotless, "palantirJavaFormat"),
	"spring":   `<groupId>io.spring.javaformat</groupId><artifactId>spring-javaformat-maven-plugin</artifactId><version>0.0.47</version>`,
}

const formatAll = "mvn -B -q -pl google,palantir spotless:apply && mvn -B -q -pl spring spring-javaformat:apply"

const longer = "String.valueOf(items.stream().map(String::trim).filter(String::isBlank).map(String::length).findFirst())"

// requests make a line too long, or short enough to be joined. Two share a statement.
var requests = map[string]string{
	"items.get(0)": longer, "items.get(2)": "items.get(4)",
	"aNameThatIsMuchLongerThanAnyoneWouldWantToReadOrToType.strip()": "items.get(5)",
}

func write(t *testing.T, file, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// Each source in testdata is as its formatter leaves it.
func TestTheBuildsOwnFormattersAreFoundAndSatisfied(t *testing.T) {
	t.Setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
	root, modules, comments := t.TempDir(), "", ""
	for module, plugin := range plugins {
		file := module + "/src/main/java/" + module + "/Cart.java"
		formatted, err := os.ReadFile("testdata/" + module + ".java")
		if err != nil {
			t.Fatal(err)
		}
		write(t, filepath.Join(root, file), string(formatted))
		write(t, filepath.Join(root, module, "pom.xml"), pom(module, "<build><plugins><plugin>"+plugin+"</plugin></plugins></build>"))
		modules += "<module>" + module + "</module>"
		for old, new := range requests {
			before, _, _ := bytes.Cut(formatted, []byte(old))
			line := 1 + bytes.Count(before, []byte("\n"))
			comments += fmt.Sprintf("{\"path\": %q, \"start_line\": %d, \"body\": %q}\n", file, line, "`"+old+"` -> `"+new+"`")
		}
	}
	write(t, filepath.Join(root, "pom.xml"), pom("all", "<packaging>pom</packaging><modules>"+modules+"</modules>"))
	write(t, filepath.Join(root, "comments.jsonl"), comments)
	t.Chdir(root)

	var result, log, report bytes.Buffer
	app := cli.App{Stdout: &result, Stderr: &log}
	arguments := []string{"fix", "--comments=comments.jsonl", "--build=true", "--no-compile", "--format=json"}
	if status := app.Execute(t.Context(), arguments); status != 0 {
		t.Fatalf("exit status %d:\n%s", status, &log)
	}
	suggestions := result.String()
	if err := measure(t.Context(), root, formatAll, &result, &report); err != nil ||
		!strings.Contains(report.String(), "alone: 6 of 6 pass") {
		t.Errorf("%v:\n%s%s%s", err, &report, &log, suggestions)
	}
}

func pom(name, rest string) string {
	return "<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>" + name + "</artifactId><version>1</version>" +
		"<properties><project.build.sourceEncoding>UTF-8</project.build.sourceEncoding></properties>" + rest + "</project>"
}

func TestASuggestionThatTheFormatterChangesOrNeverSeesFails(t *testing.T) {
	root := t.TempDir()
	write(t, filepath.Join(root, "a.go"), "package a\n\nvar A = 1\n\nvar B = 2")
	const result = `{"suggestions": [{"path": "a.go", "start_line": 3, "end_line": 3, "lines": ["var A=3"]},
		{"path": "a.go", "start_line": 5, "end_line": 5, "lines": ["var B = 4"]}]}`
	for formatter, want := range map[string]string{"gofmt -w .": "alone: 1 of 2 pass", "true": "alone: 0 of 2 pass"} {
		var report strings.Builder
		err := measure(t.Context(), root, formatter, strings.NewReader(result), &report)
		if err == nil || !strings.Contains(report.String(), want) {
			t.Errorf("%s: %v:\n%s", formatter, err, &report)
		}
	}
}
