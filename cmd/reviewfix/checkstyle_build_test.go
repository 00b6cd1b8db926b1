package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"reviewfix/checkers"
)

// The check is bound to the first phase and fails it, as in many projects.
const checkstylePOM = `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>
<build><plugins><plugin><artifactId>maven-checkstyle-plugin</artifactId><version>3.6.0</version>
<executions><execution><id>style</id><phase>validate</phase><goals><goal>check</goal></goals>
<configuration><configLocation>config/checkstyle/checkstyle.xml</configLocation><failsOnError>true</failsOnError></configuration>
</execution></executions></plugin></plugins></build></project>`

func TestCheckstyleThroughTheBuild(t *testing.T) {
	hurryJava(t)
	const source = "class A {\n\tfinal static int N = 1;\n}\n"
	jars := filepath.Join(os.Getenv("REVIEWFIX_TEST_TOOLS"), "checkstyle/lib")
	for name, script := range map[string]string{
		"pom.xml":      checkstylePOM,
		"build.gradle": "plugins { id 'java'; id 'checkstyle' }\ndependencies { checkstyle fileTree('" + jars + "') }",
	} {
		dir := t.TempDir()
		writeFiles(t, dir, map[string]string{
			name: script, "src/main/java/A.java": source,
			"config/checkstyle/checkstyle.xml": `<!DOCTYPE module PUBLIC
				"-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "configuration_1_3.dtd">
				<module name="Checker"><module name="TreeWalker"><module name="ModifierOrder"/></module></module>`,
		})
		reports, err := checkers.Run(t.Context(), checkers.Job{Root: dir, Tool: "checkstyle"})
		if err != nil || len(reports) != 1 || len(reports[0].Defects) != 1 || !slices.Equal(reports[0].Tools, []string{"checkstyle"}) {
			t.Fatalf("%s: %+v, %v", name, reports, err)
		}
		if at := source[reports[0].Defects[0].Start:]; at != "static int N = 1;\n}\n" {
			t.Errorf("%s: the finding is at %q", name, at)
		}
	}
}
