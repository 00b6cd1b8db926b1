package action_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	order = "shop/src/main/java/shop/Order.java"

	orderBefore = `package shop;

import java.util.ArrayList;
import java.util.List;

class Order {
    boolean isOld(List<String> items) {
        return items.size() == 0;
    }

    List<String> copy(List<String> items) {
        return new ArrayList<>(items);
    }
}
`
	// The change also removes the last use of an import.
	orderAfter = `package shop;

import java.util.ArrayList;
import java.util.List;

class Order {
    boolean isOld(List<String> items) {
        return items.size() == 0;
    }

    boolean isNew(List<String> items) {
        return items.size() == 0;
    }

    int comma(String größe) {
        return größe.indexOf(",");
    }

    boolean isGerman(String country) {
        return country.equals("DE");
    }

    boolean isFree(String code) {
        return code == "FREE";
    }

    void clear(List<String> items, boolean paid, boolean sent) {
        if (paid) {
            if (sent) {
                items.clear();
            }
        }
    }

    void add(List<String> items, boolean open) {
        if (open == true) {
            items.add("gift");
        }
        return;
    }
}
`
)

var firstRules = []string{
	"bestpractices.xml/UseCollectionIsEmpty", "performance.xml/UseIndexOfChar", "bestpractices.xml/LiteralsFirstInComparisons",
	"codestyle.xml/UnnecessaryImport", "codestyle.xml/UnnecessaryReturn", "design.xml/SimplifyBooleanExpressions",
	"design.xml/CollapsibleIfStatements", "errorprone.xml/UseEqualsToCompareStrings",
}

func runJava(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	command := exec.Command(program, args...)
	command.Dir, command.Env = dir, append(os.Environ(), "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dfile.encoding=UTF-8")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

// realPMD is a job whose report PMD wrote. It returns that report too.
func (g gitHub) realPMD() (run, string) {
	t, job := g.world.t, g.jobFor("pull_request", g.pullPayload(), g.world.mergeCheckout())
	const report = "shop/target/pmd.sarif.json"
	writeFiles(t, job.dir, map[string]string{report: "{}"})
	runJava(t, job.dir, filepath.Join(os.Getenv("REVIEWFIX_TEST_TOOLS"), "bin/pmd"), "check", "--no-progress", "--no-fail-on-violation",
		"--dir", "shop/src", "--format", "sarif", "--report-file", report,
		"--rulesets", "category/java/"+strings.Join(firstRules, ",category/java/"))
	return job, read(t, filepath.Join(job.dir, report))
}

func TestRealPMDFindingsEndAsAppliedSuggestions(t *testing.T) {
	w, g := onGitHub(t, map[string]string{order: orderBefore}, map[string]string{order: orderAfter})
	w.pushToBase(map[string]string{order: "// The merge has\n// two more lines.\n" + orderBefore})
	job, report := g.realPMD()
	for _, rule := range firstRules {
		contains(t, report, `"ruleId": "`+filepath.Base(rule)+`"`)
	}
	job.expect(0, "pr")
	// The import is outside the diff, where no thread can be opened.
	w.expectSummaries(1, "UnnecessaryImport", "-import java.util.ArrayList;")

	w.push(map[string]string{order: strings.Replace(g.Apply()[order], "import java.util.ArrayList;\n", "", 1)})
	runJava(t, w.dir, "javac", "-d", t.TempDir(), order)
	job, report = g.realPMD()
	keepsOld := strings.Contains(w.files[order], "isOld(List<String> items) {\n        return items.size() == 0;")
	if count := strings.Count(report, `"ruleId"`); count != 1 || !keepsOld {
		t.Fatalf("PMD has %d findings, and only that from before the change should be left:\n%s", count, w.files[order])
	}
	job.expect(0, "pr", fmt.Sprint("closed ", len(g.threads())))
	w.expectSummaries(1, "nothing more")
}
