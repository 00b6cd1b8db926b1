//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"maps"
	"path/filepath"
	"slices"
)

const (
	comparedLibrary = "org.jsoup:jsoup:1.15.4"
	comparedPOM     = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>benchmark</groupId><artifactId>compared</artifactId><version>1</version>
  <properties>
    <maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies>
    <dependency><groupId>com.google.code.findbugs</groupId><artifactId>jsr305</artifactId><version>3.0.2</version></dependency>
  </dependencies>
</project>
`
	rewritePlugin  = "org.openrewrite.maven:rewrite-maven-plugin:6.30.0"
	rewriteRecipes = "-Drewrite.recipeArtifactCoordinates=org.openrewrite.recipe:rewrite-static-analysis:2.28.0"
)

// againstOpenRewrite lets each tool repair a copy of one library, and counts the quickstart findings that are left.
func (b bench) againstOpenRewrite() error {
	original, ours, theirs := filepath.Join(b.dir, "original"), filepath.Join(b.dir, "ours"), filepath.Join(b.dir, "theirs")
	for _, dir := range []string{original, ours, theirs} {
		sources, pom := filepath.Join(dir, "src/main/java"), filepath.Join(dir, "pom.xml")
		if err := errors.Join(b.unpack(comparedLibrary, sources), writeFile(pom, []byte(comparedPOM))); err != nil {
			return err
		}
	}
	if _, err := b.run(original, "mvn", "--batch-mode", "--quiet", "compile"); err != nil {
		return err
	}
	// Without a class path, PMD would take the types from the later jsoup that it is shipped with.
	classPath := "--aux-classpath=" + filepath.Join(original, "target/classes")
	before, err := b.analyze(ours, quickstart, classPath)
	if err != nil {
		return err
	}
	ourCost, err := b.run(ours, b.reviewfix, "fix", "--report", reportName, "--write", "--unsafe")
	if err != nil {
		return err
	}
	log.Print("running OpenRewrite")
	// The first call downloads the recipes, which is not timed.
	if _, err := b.run(theirs, "mvn", "--batch-mode", "--quiet", "compile", rewritePlugin+":discover", rewriteRecipes); err != nil {
		return err
	}
	theirCost, err := b.run(theirs, "mvn", "--batch-mode", "--quiet", rewritePlugin+":runNoFork", rewriteRecipes,
		"-Drewrite.activeRecipes=org.openrewrite.staticanalysis.CommonStaticAnalysis,"+
			"org.openrewrite.staticanalysis.MissingOverrideAnnotation,"+
			"org.openrewrite.staticanalysis.CodeCleanup,org.openrewrite.java.RemoveUnusedImports")
	if err != nil {
		return err
	}

	fmt.Printf("\n| %s: %d findings | Time | Findings gone | Compiles |\n|---|---|---|---|\n", comparedLibrary, len(before.findings))
	var left [2]map[string]int
	for i, tool := range []struct {
		name, dir string
		cost
	}{{fmt.Sprintf("reviewfix, after PMD's %.1f s", before.analysis.Seconds()), ours, ourCost}, {"OpenRewrite", theirs, theirCost}} {
		after, err := b.analyze(tool.dir, quickstart, classPath)
		if err != nil {
			return err
		}
		_, broken := b.run(tool.dir, "mvn", "--batch-mode", "--quiet", "compile")
		fmt.Printf("| %s | %.2f s | %d | %t |\n", tool.name, tool.time.Seconds(), len(before.findings)-len(after.findings), broken == nil)
		left[i] = countByRule(after)
	}
	all := countByRule(before)
	fmt.Println("\n| Where they differ | Findings | Left by reviewfix | Left by OpenRewrite |\n|---|---|---|---|")
	for _, rule := range slices.SortedFunc(maps.Keys(all), func(x, y string) int { return cmp.Or(all[y]-all[x], cmp.Compare(x, y)) }) {
		if left[0][rule] != left[1][rule] {
			fmt.Printf("| %s | %d | %d | %d |\n", rule, all[rule], left[0][rule], left[1][rule])
		}
	}
	return nil
}

func countByRule(c corpus) map[string]int {
	counts := map[string]int{}
	for _, finding := range c.findings {
		counts[finding.Rule]++
	}
	return counts
}
