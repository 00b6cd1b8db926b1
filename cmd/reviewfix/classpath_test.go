package main

import (
	"os"
	"path/filepath"
	"testing"
)

// The fix is in a module that has a library only through the other module. Without the class path, it claims no compile check.
func TestTheBuildGivesTheCompileCheckItsClassPath(t *testing.T) {
	hurryJava(t)
	library := filepath.Join(os.Getenv("REVIEWFIX_TEST_TOOLS"), "jars", "bcprov-jdk18on.jar")
	pom := func(name, rest string) string {
		return "<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId>" +
			"<artifactId>" + name + "</artifactId><version>1</version>" +
			"<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>" +
			rest + "</project>"
	}
	needs := func(group, artifact, version string) string {
		return "<dependencies><dependency><groupId>" + group + "</groupId><artifactId>" + artifact + "</artifactId><version>" + version +
			"</version></dependency></dependencies>"
	}
	for system, files := range map[string]map[string]string{
		"Maven": {
			"pom.xml":      pom("all", "<packaging>pom</packaging><modules><module>core</module><module>app</module></modules>"),
			"core/pom.xml": pom("core", needs("org.bouncycastle", "bcprov-jdk18on", "1.74")),
			"app/pom.xml":  pom("app", needs("shop", "core", "1")),
		},
		"Gradle": {
			"settings.gradle":   "include 'core', 'app'",
			"core/build.gradle": "plugins { id 'java-library' }\ndependencies { api files('" + library + "') }",
			"app/build.gradle":  "plugins { id 'java' }\ndependencies { implementation project(':core') }",
		},
	} {
		t.Run(system, func(t *testing.T) {
			dir := t.TempDir()
			must(t, os.MkdirAll(filepath.Join(dir, "app/src/main/java"), 0o755))
			must(t, os.MkdirAll(filepath.Join(dir, "core/src/main/java"), 0o755))
			files["core/src/main/java/Core.java"] = "class Core {}\n"
			files["app/src/main/java/App.java"] = "class App {\n    String name = org.bouncycastle.util.Strings.toLowerCase(\"a\");\n}\n"
			writeFiles(t, writeFiles(t, dir, files), map[string]string{
				"comments.jsonl": `{"path": "app/src/main/java/App.java", "start_line": 2, "body": "` +
					"`toLowerCase` -> `toUpperCase`" + `"}`,
			})
			wantFixes(t, fixesIn(t, dir, "--comments=comments.jsonl"), "App.java[] [parse]")
			wantFixes(t, fixesIn(t, dir, "--comments=comments.jsonl", "--build=cat app/src/main/java/App.java"),
				"App.java[] [parse compile build]")
		})
	}
}
