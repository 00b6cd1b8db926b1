//go:build linux

package main

import (
	"bytes"
	"fmt"
)

const defaultBuild = "mvn --batch-mode --quiet clean verify pmd:pmd dependency:build-classpath -Dmdep.outputFile=" + classPathFile

// job is a pull request of a real project.
type job struct{ dir, base, build string }

// measure times `fix` beside the project's own build, whose reports and class path it finds.
func (j job) measure(b bench) error {
	build := func() (cost, error) { return b.run(j.dir, "sh", "-c", j.build) }
	if _, err := build(); err != nil { // The first one downloads.
		return err
	}
	var suggestions int
	costs, err := b.cheapest(build, func() (cost, error) {
		// A runner starts with no cache, and so has to build the compile check's helper.
		taken, err := b.run(j.dir, "sh", "-c", `cache=$(mktemp -d) && trap 'rm -r "$cache"' EXIT && XDG_CACHE_HOME=$cache "$@"`, "sh",
			b.reviewfix, "fix", "--base", j.base, "--format", "json")
		if suggestions = bytes.Count(taken.output, []byte(`"compile"`)); err == nil && suggestions == 0 {
			err = fmt.Errorf("nothing was compiled in %s, so its time says nothing", j.dir)
		}
		return taken, err
	})
	if err == nil {
		fmt.Println(costHeader)
		costRow(fmt.Sprintf("`fix`, with %d suggestions / the build", suggestions), "0.25", costs[1], costs[0])
	}
	return err
}
