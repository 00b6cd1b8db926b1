//go:build unix

package checkers_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"reviewfix/checkers"
)

func TestLintersThatWriteCheckstyleXML(t *testing.T) {
	const line = "\té😀 x\n"
	root := write(t, t.TempDir(), files{"A.java": line, "a.js": line, "a.go": line, "a.kt": line, "a.sh": line, "a.php": line})
	for _, test := range []struct {
		version, file, source string
		column                int
		want                  string
	}{
		{"12.3.1", "A.java", "com.puppycrawl.tools.checkstyle.checks.blocks.NeedBracesCheck#id", 12,
			"checkstyle com.puppycrawl.tools.checkstyle.checks.blocks.NeedBracesCheck#id " +
				"https://checkstyle.org/checks/blocks/needbraces.html"},
		{"9.3", "A.java", "ownId", 12, "checkstyle ownId "},
		{"4.3", "a.js", "eslint.rules.no-var", 6, "eslint no-var "},
		{"5.0", "a.go", "errcheck", 9, "golangci-lint errcheck https://golangci-lint.run/docs/linters/configuration/#errcheck"},
		{"8.0", "a.kt", "standard:indent", 6, "ktlint standard:indent "},
		{"4.3", "a.sh", "ShellCheck.SC2086", 6, "shellcheck SC2086 "},
		{"3.7.2", "a.php", "", 6, "unknown unknown "},
	} {
		report := read(t, root, fmt.Sprintf(`<checkstyle version=%q><file name=%q>
			<error line="1" column="%d" severity="info" message="m" source=%q/>
			<error line="1" severity="ignore" message="m" source="s"/></file></checkstyle>`,
			test.version, test.file, test.column, test.source))
		equal(t, len(report.Defects), 1)
		defect := report.Defects[0]
		equal(t, defect.Tool+" "+defect.Rule+" "+defect.RuleURL, test.want)
		equal(t, fmt.Sprint(line[defect.Start:], defect.Priority), "x\n4")
	}
}

func TestCheckstyleReportsAreFoundWithTheirFailures(t *testing.T) {
	const crash = `<checkstyle version="10.0"><file name="A.java"><exception><![CDATA[no parse]]></exception></file></checkstyle>`
	root := write(t, t.TempDir(), files{
		"a/pom.xml": "", "a/A.java": "", "a/target/checkstyle-result.xml": crash, "a/target/checkstyle-checker.xml": "",
		"b/build.gradle": "", "b/build/reports/checkstyle/main.xml": crash,
	})
	found, err := checkers.Find(root)
	check(t, err)
	equal(t, found, []string{filepath.Join(root, "a/target/checkstyle-result.xml"),
		filepath.Join(root, "b/build/reports/checkstyle/main.xml")})
	reports, err := checkers.Read(root, found[0])
	check(t, err)
	equal(t, [][]string{reports[0].Tools, reports[0].Failed, reports[0].Problems},
		[][]string{{"checkstyle"}, {"a/A.java"}, {"a/A.java: no parse"}})
}

func TestTheProgramCheckstyle(t *testing.T) {
	t.Setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.language=de")
	const source = "class A {\r\n\tString s = \"é\";\tint a=1;\r\n}\r\n"
	root := write(t, t.TempDir(), files{
		"my src/A.java": source, "B.java": "class B { int a=1; }",
		"config/checkstyle/skip.xml": `<!DOCTYPE suppressions PUBLIC
			"-//Checkstyle//DTD SuppressionFilter Configuration 1.2//EN" "suppressions_1_2.dtd">
			<suppressions><suppress files="B.java" checks=".*"/></suppressions>`,
		"config/checkstyle/checkstyle.xml": `<!DOCTYPE module PUBLIC
			"-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "configuration_1_3.dtd">
			<module name="Checker"><property name="tabWidth" value="3"/>
			<module name="SuppressionFilter"><property name="file" value="${config_loc}/skip.xml"/></module>
			<module name="TreeWalker"><module name="WhitespaceAround"/></module></module>`,
	})
	reports, err := checkers.Run(t.Context(), checkers.Job{Root: root, Tool: "checkstyle"})
	check(t, err)
	var got []string
	for _, defect := range reports[0].Defects {
		got = append(got, source[defect.Start:][:3]+" "+defect.Message)
	}
	equal(t, got, []string{"=1; '=' is not followed by whitespace.", "=1; '=' is not preceded with whitespace."})

	_, err = checkers.Run(t.Context(), checkers.Job{Root: write(t, root, files{"C.java": "class C {"}), Tool: "checkstyle"})
	wantError(t, err, "checkstyle failed", "C.java")
}
