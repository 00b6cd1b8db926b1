package checkers

import (
	"fmt"
	"os"
	"os/exec"

	"reviewfix/internal/build"
)

// runner holds what the steps of one run share.
type runner struct {
	*checkout
	programs build.Runner
}

// howToGet says where each analyzer comes from.
var howToGet = map[string]string{
	"pmd":           "install PMD 7 (https://pmd.github.io/), or build with Maven or with Gradle's pmd plugin",
	"spotbugs":      "install SpotBugs (https://spotbugs.github.io/), or build with Maven or with Gradle's com.github.spotbugs plugin",
	"checkstyle":    "install Checkstyle (https://checkstyle.org/cmdline.html), or use its plugin for Maven or Gradle",
	"golangci-lint": "install version 2.1 or later (https://golangci-lint.run/docs/welcome/install/)",
}

// require fails if an analyzer, or a program of the toolchain that it needs, is not on PATH.
func require(analyzer string, toolchain ...string) error {
	if _, err := exec.LookPath(analyzer); err != nil {
		return fmt.Errorf("%s is not on PATH: %s", analyzer, howToGet[analyzer])
	}
	return build.Require(toolchain...)
}

// read reads a report that a step has just made, and names it for people.
func (r *runner) read(file, name string, from origin) (Report, error) {
	content, err := decodeFile(file)
	if err != nil {
		return Report{}, fmt.Errorf("cannot read the report of %s: %w", name, err)
	}
	report := content.placeIn(r.checkout, from)
	report.File = name
	return report, nil
}

// readAll reads reports that a build has just written into the checkout.
func (r *runner) readAll(files []string) ([]Report, error) {
	var reports []Report
	for _, file := range files {
		report, err := r.read(r.Absolute(file), file, r.originOf(r.Absolute(file)))
		if err != nil {
			return nil, err
		}
		reports = append(reports, report)
	}
	return reports, nil
}

// removeAll removes earlier reports, so that they cannot pass for this run's.
func (r *runner) removeAll(files []string) error {
	for _, file := range files {
		if err := os.Remove(r.Absolute(file)); err != nil {
			return err
		}
	}
	return nil
}
