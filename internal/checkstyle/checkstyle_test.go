package checkstyle

import (
	"strings"
	"testing"

	"reviewfix/internal/workspace"
)

func limited(to string) string {
	return `<module name="Checker"><module name="LineLength"><property name="max" value="` + to + `"/></module></module>`
}

func TestTheBuildChoosesTheConfiguration(t *testing.T) {
	for name, test := range map[string]struct {
		file, content string
		want          int
	}{
		"none named":      {"pom.xml", "<project/>", 1},
		"Maven":           {"pom.xml", "<configLocation>etc/rules.xml</configLocation>", 2},
		"a module":        {"app/pom.xml", "<configLocation>${project.basedir}/../etc/rules.xml</configLocation>", 2},
		"a Windows path":  {"pom.xml", `<checkstyle.config.location>etc\rules.xml</checkstyle.config.location>`, 2},
		"commented out":   {"pom.xml", "<!-- <configLocation>etc/rules.xml</configLocation> -->", 1},
		"a resource":      {"pom.xml", "<configLocation>team/rules.xml</configLocation>", 3},
		"inline":          {"pom.xml", "<checkstyleRules>\n" + limited("4") + "</checkstyleRules>", 4},
		"bundled":         {"pom.xml", "<configLocation>google_checks.xml</configLocation>", 100},
		"Groovy":          {"build.gradle", `checkstyle { configFile = file("$rootDir/etc/rules.xml") }`, 2},
		"Kotlin":          {"app/build.gradle.kts", `configFile = rootProject.file("etc/rules.xml")`, 2},
		"a nearer one":    {"app/config/checkstyle/checkstyle.xml", limited("5"), 5},
		"another content": {"app/checkstyle.xml", "<checkstyle/>", 1},
	} {
		w := workspace.InMemory(map[string][]byte{
			"checkstyle.xml": []byte(limited("1")), "etc/rules.xml": []byte(limited("2")),
			"tools/src/main/resources/team/rules.xml": []byte(limited("3")), test.file: []byte(test.content),
		})
		if got := NewFinder(w).Of("app/src/A.java").Module("LineLength").Number("max", 0); got != test.want {
			t.Errorf("%s: got configuration %d, want %d", name, got, test.want)
		}
	}
}

func TestOptionsSurviveHowAFileIsSaved(t *testing.T) {
	const clean = `<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <module name="LineLength"><property name="max" value="${limit}" default="90"/></module>
  <module name="TreeWalker">
    <property name="tabWidth" value="4"/>
    <module name="LeftCurly"><property name="severity" value="ignore"/></module>
    <module name="com.puppycrawl.tools.checkstyle.checks.whitespace.SeparatorWrapCheck">
      <property name="id" value="dots"/><property name="option" value="NL"/>
      <property name="tokens" value="METHOD_REF,
          DOT"/>
    </module>
  </module>
</module>`
	for _, source := range []string{clean, "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n")} {
		config := Parse([]byte(source))
		for fact, holds := range map[string]bool{
			"default of a variable": config.Module("LineLength").Number("max", 0) == 90,
			"tab width":             config.TabWidth("ParenPad") == 4 && config.TabWidth("LineLength") == 0,
			"ignored check":         config.Module("LeftCurly") == nil,
			"id":                    config.CheckOf("dots") == "SeparatorWrap",
			"tokens":                config.For("SeparatorWrap", "DOT").Is("option", "nl", "eol"),
			"other tokens":          config.For("SeparatorWrap", "COMMA") == nil,
		} {
			if !holds {
				t.Errorf("wrong: %s", fact)
			}
		}
	}
}
