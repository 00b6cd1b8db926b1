package build

import (
	"fmt"
	"os"
	"testing"
	"testing/fstest"

	"reviewfix/internal/text"
)

func checkoutOf(t *testing.T, files map[string]string) Checkout {
	t.Helper()
	dir, tree := t.TempDir(), fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return Checkout{text.Root(dir)}
}

func TestWhereAFormatterIsFound(t *testing.T) {
	const (
		plugin  = "<plugins><plugin><artifactId>fmt-maven-plugin</artifactId>%s</plugin></plugins>"
		goal    = "com.spotify.fmt:fmt-maven-plugin:format"
		company = "<parent><groupId>a.b</groupId><artifactId>%s</artifactId><version>1</version></parent>"
	)
	used := "<build>" + fmt.Sprintf(plugin, "") + "</build>"
	managed := "<build><pluginManagement>" + fmt.Sprintf(plugin, "<configuration/>") + "</pluginManagement></build>"
	const execution = "<executions><execution><id>x</id><configuration/></execution></executions>"
	inExecution := "<build>" + fmt.Sprintf(plugin, execution) + "</build>"
	t.Setenv("HOME", string(checkoutOf(t, map[string]string{
		".m2/repository/a/b/uses/1/uses-1.pom":     "<project>" + used + "</project>",
		".m2/repository/a/b/offers/1/offers-1.pom": "<project>" + managed + "</project>",
	}).Root))
	for parent, want := range map[string]string{
		"": "", "<!-- " + used + " -->": "", used: goal, managed: goal, inExecution: goal + "@x",
		"<profiles><profile><id>ci</id>" + used + "</profile></profiles>": "-Pci " + goal,
		fmt.Sprintf(company, "uses"):                                      goal,
		fmt.Sprintf(company, "offers"):                                    "",
	} {
		c := checkoutOf(t, map[string]string{
			"pom.xml":     "<project><artifactId>top</artifactId><modules><module>app</module></modules>" + parent + "</project>",
			"app/pom.xml": "<project><parent><artifactId>top</artifactId></parent></project>",
		})
		if want != "" {
			want = "{{. maven} [" + want + "] [app] [app/src/main/java/A.java]}"
		}
		if got := fmt.Sprint(c.Formatters([]string{"app/src/main/java/A.java", "README.md"})); got != "["+want+"]" {
			t.Errorf("%s: got %s", parent, got)
		}
	}
	for script, want := range map[string]int{"id 'com.diffplug.spotless'": 1, `id("io.spring.javaformat")`: 1, "// spotless {}": 0} {
		if got := checkoutOf(t, map[string]string{"build.gradle": script}).Formatters([]string{"src/main/java/A.java"}); len(got) != want {
			t.Errorf("%s: got %v", script, got)
		}
	}
}
