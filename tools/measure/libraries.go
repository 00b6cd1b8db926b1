package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// group is some libraries that are measured under the same rulesets, and reported together.
type group struct {
	id, title string
	rulesets  []string
	// hidden keeps the counts by rule out of the tables, so that no rule is written for these libraries.
	hidden bool
}

var (
	typical = []string{"typical-pmd", spotBugs, "typical-checkstyle"}

	heldOut   = &group{id: "held-out", title: "Current libraries, kept out of view", rulesets: typical, hidden: true}
	current   = &group{id: "current", title: "Current libraries, in view", rulesets: typical}
	older     = &group{id: "older", title: "Older libraries", rulesets: []string{"core", "quickstart", "maven", "errorprone", spotBugs}}
	checkouts = &group{id: "checkouts", title: "Checkouts", rulesets: typical}

	groups = []*group{heldOut, current, older, checkouts}
)

// library is a release in Maven Central, or a checkout. Coordinates read group:artifact:version.
type library struct {
	coordinates string
	// checkout is the folder of a git repository in Maven's layout. Its coordinates are then ":name:commit".
	checkout string
	group    *group
	style    string
	release  int
	// needs are the dependencies that the library's POM does not pass on.
	needs []string
	// tests is the classifier of the jar in which it publishes its tests, if it does.
	tests string
	// lombok is the text of the lombok.config that its sources jar lacks.
	lombok string
	// shaded is the folder of other people's code that its sources jar holds. The library's own jar then supplies those classes.
	shaded string
}

const (
	testSources = "test-sources"
	testClasses = "tests"

	lombok  = "org.projectlombok:lombok:1.18.42"
	jupiter = "org.junit.jupiter:junit-jupiter:5.14.2"
	mockito = "org.mockito:mockito-junit-jupiter:5.20.0"
	// testRunner finds and runs JUnit 3, 4 and 5 tests.
	testRunner = "org.junit.platform:junit-platform-console-standalone:1.14.2"
)

var libraries = []library{
	{coordinates: "org.pac4j:pac4j-oidc:6.3.1", group: heldOut, release: 17, style: "Lombok, SLF4J, Spring, JUnit 5", tests: testSources,
		lombok: "lombok.log.fieldName=LOGGER\n",
		needs: []string{lombok, jupiter, mockito, "org.pac4j:pac4j-core:6.3.1:tests", "org.pac4j:pac4j-jwt:6.3.1",
			"org.pac4j:pac4j-http:6.3.1:tests", "org.nanohttpd:nanohttpd:2.3.1", "org.apache.httpcomponents.client5:httpclient5:5.5.2"}},
	{coordinates: "com.github.kagkarlsson:db-scheduler:16.7.1", group: heldOut, release: 17, style: "SLF4J, JDBC, threads",
		shaded: "com/github/kagkarlsson/shaded",
		needs: []string{"com.github.kagkarlsson:db-scheduler:16.7.1", "io.micrometer:micrometer-core:1.15.3",
			"com.google.code.gson:gson:2.13.2", "com.fasterxml.jackson.datatype:jackson-datatype-jsr310:2.20.0"}},

	{coordinates: "de.codecentric:spring-boot-admin-server:3.5.9", group: current, release: 17, style: "Spring Boot, Lombok, tabs",
		needs: []string{lombok, "org.springframework.boot:spring-boot-starter-web:3.5.14",
			"org.springframework.boot:spring-boot-starter-mail:3.5.14", "com.hazelcast:hazelcast:5.5.0"}},
	{coordinates: "dev.langchain4j:langchain4j-core:1.17.1", group: current, release: 17, style: "records, builders, JUnit 5, AssertJ",
		tests: testSources,
		needs: []string{jupiter, mockito, "org.assertj:assertj-core:3.27.7", "org.awaitility:awaitility:4.3.0"}},
	{coordinates: "org.apache.jena:jena-base:5.6.0", group: current, release: 17, style: "its own white space, SLF4J, JUnit 5",
		tests: testSources,
		needs: []string{jupiter, "org.junit.platform:junit-platform-suite:1.14.2", "org.awaitility:awaitility:4.3.0",
			"org.apache.logging.log4j:log4j-slf4j2-impl:2.25.2", "org.apache.logging.log4j:log4j-core:2.25.2",
			"org.slf4j:jul-to-slf4j:2.0.17"}},
	{coordinates: "com.maxmind.db:maxmind-db:4.0.2", group: current, release: 17, style: "records, patterns"},
	{coordinates: "io.javaoperatorsdk:operator-framework-core:5.3.2", group: current, release: 17, style: "var, records, SLF4J, threads"},
	{coordinates: "org.apache.shiro:shiro-core:3.0.0", group: current, release: 17, style: "old code on a new Java, SLF4J",
		needs: []string{"jakarta.annotation:jakarta.annotation-api:3.0.0", "org.apache.commons:commons-configuration2:2.15.1"}},

	{coordinates: "commons-cli:commons-cli:1.4", group: older, release: 8, style: "braces on their own lines", tests: testClasses},
	{coordinates: "org.apache.james:apache-mime4j-core:0.8.4", group: older, release: 8, style: "Sun conventions", tests: testClasses,
		needs: []string{"commons-io:commons-io:2.6"}},
	{coordinates: "com.google.code.gson:gson:2.8.9", group: older, release: 8, style: "two spaces, generics, reflection"},
	{coordinates: "org.jsoup:jsoup:1.15.4", group: older, release: 8, style: "Java 8, few braces",
		needs: []string{"com.google.code.findbugs:jsr305:3.0.2"}},
	{coordinates: "com.jcraft:jsch:0.1.55", group: older, release: 8, style: "dense, tabs mixed with spaces",
		needs: []string{"com.jcraft:jzlib:1.1.3"}},
	{coordinates: "org.apache-extras.beanshell:bsh:2.0b6", group: older, release: 8, style: "Java 1.1, tabs, a generated parser",
		// Its sources lack the copy of ASM that its jar holds.
		needs: []string{"javax.servlet:servlet-api:2.5", "org.apache-extras.beanshell:bsh:2.0b6"}},
}

func (l library) name() string    { return strings.Split(l.coordinates, ":")[1] }
func (l library) version() string { return strings.Split(l.coordinates, ":")[2] }

// checkedOut describes the last commit of a git repository.
func checkedOut(ctx context.Context, dir string, release int) (library, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return library{}, err
	}
	commit, err := git(ctx, dir, "rev-parse", "--short", "HEAD")
	coordinates := ":" + filepath.Base(dir) + ":" + strings.TrimSpace(commit)
	return library{coordinates: coordinates, checkout: dir, group: checkouts, release: release, tests: testSources}, err
}

// fetch makes dir a git repository of the library in Maven's layout, and puts what its sources need in dir/lib.
func (l library) fetch(ctx context.Context, dir string) error {
	if l.checkout != "" {
		return l.clone(ctx, dir)
	}
	folders := map[string]string{l.coordinates + ":sources": mainRoot}
	needs := l.needs
	if l.tests != "" {
		folders[l.coordinates+":"+l.tests] = map[string]string{testSources: testRoot, testClasses: publishedTests}[l.tests]
		needs = append(slices.Clone(needs), testRunner)
	}
	for artifact := range folders {
		needs = append([]string{artifact}, needs...)
	}
	if err := download(ctx, dir, needs, true); err != nil {
		return err
	}
	for artifact, folder := range folders {
		if err := cmp.Or(unzip(jarOf(dir, artifact), filepath.Join(dir, folder)), os.Remove(jarOf(dir, artifact))); err != nil {
			return err
		}
	}
	if err := l.writeBuildFiles(dir); err != nil {
		return err
	}
	if _, err := git(ctx, dir, "init", "--quiet"); err != nil {
		return err
	}
	return commit(ctx, dir, "original")
}

// writeBuildFiles adds what a checkout would have: reviewfix reads the language level from the POM.
func (l library) writeBuildFiles(dir string) error {
	files := map[string]string{
		".gitignore": "/lib/\n/target/\n",
		"pom.xml": fmt.Sprintf("<project><modelVersion>4.0.0</modelVersion><groupId>measure</groupId><artifactId>%s</artifactId>"+
			"<version>1</version><properties><maven.compiler.release>%d</maven.compiler.release>"+
			"<project.build.sourceEncoding>UTF-8</project.build.sourceEncoding></properties></project>\n", l.name(), l.release),
	}
	if l.lombok != "" {
		files["lombok.config"] = l.lombok
	}
	// The libraries are compiled on the class path.
	err := os.RemoveAll(filepath.Join(dir, mainRoot, "module-info.java"))
	if l.shaded != "" {
		err = errors.Join(err, os.RemoveAll(filepath.Join(dir, mainRoot, l.shaded)))
	}
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	return err
}

// clone takes the dependencies from the checkout's target/classpath.txt, or else runs Maven on its POM.
func (l library) clone(ctx context.Context, dir string) error {
	runner := filepath.Join(dir, "target", "runner")
	if _, err := git(ctx, dir, "clone", "--quiet", l.checkout, "."); err != nil {
		return err
	}
	classPath, err := os.ReadFile(filepath.Join(l.checkout, "target", "classpath.txt"))
	if err == nil {
		err = linkJars(filepath.SplitList(strings.TrimSpace(string(classPath))), filepath.Join(dir, "lib"))
	} else {
		err = copyDependencies(ctx, dir, filepath.Join(dir, "lib"))
	}
	if err != nil {
		return err
	}
	if err := cmp.Or(os.MkdirAll(runner, 0o755), download(ctx, runner, []string{testRunner}, false)); err != nil {
		return err
	}
	return os.Rename(jarOf(runner, testRunner), jarOf(dir, testRunner))
}

func linkJars(jars []string, dir string) error {
	err := os.MkdirAll(dir, 0o755)
	for i, jar := range jars {
		err = errors.Join(err, os.Symlink(jar, filepath.Join(dir, fmt.Sprintf("%03d-%s", i, filepath.Base(jar)))))
	}
	return err
}

func copyDependencies(ctx context.Context, dir, to string) error {
	_, err := run(ctx, dir, "mvn", "--batch-mode", "--quiet", dependencyPlugin+":copy-dependencies",
		"-DoutputDirectory="+to, "-Dmdep.stripVersion", "-Dmdep.prependGroupId")
	return err
}
