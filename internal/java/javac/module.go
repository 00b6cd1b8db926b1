package javac

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// module is a part of a build that has sources. A project without a build is one module.
type module struct {
	dir string
	// pom is nil unless Maven builds it.
	pom *pom
	// needs holds the folders of the modules that it depends on, once asked for.
	needs map[string]bool
}

// settings are read from the text of a build's files, as running it would run the project's code.
type settings struct {
	// level is 0 if the build does not tell.
	level    int
	preview  bool
	encoding string
}

var (
	gradleScripts = []string{"build.gradle", "build.gradle.kts"}
	standardRoot  = regexp.MustCompile(`^(.*/)?src/[^/]+/java(\d*)$`)
)

func (l *layout) moduleOf(root string) *module {
	if l.modules[root] == nil {
		dir := l.moduleDir(root)
		if l.modules[dir+"/"] == nil {
			l.modules[dir+"/"] = &module{dir: dir, pom: l.pomAt(dir)}
		}
		l.modules[root] = l.modules[dir+"/"]
	}
	return l.modules[root]
}

func (l *layout) moduleDir(root string) string {
	// A Gradle module need not have a script of its own.
	if match := standardRoot.FindStringSubmatch(root); match != nil {
		return path.Clean(match[1])
	}
	for _, dir := range ancestors(root) {
		if l.pomAt(dir) != nil || l.gradleScript(dir) != "" {
			return dir
		}
	}
	return "."
}

// dependsOn is true where the build's files do not tell.
func (l *layout) dependsOn(from, other *module) bool {
	return from.pom == nil || other.pom == nil || l.needsOf(from)[other.dir]
}

func (l *layout) needsOf(m *module) map[string]bool {
	if m.needs == nil {
		m.needs = map[string]bool{}
		l.addNeeds(m.pom, m.needs)
	}
	return m.needs
}

func (l *layout) addNeeds(from *pom, needs map[string]bool) {
	for p := from; p != nil; p = p.parent {
		for _, artifact := range slices.Concat(p.Dependencies, p.ProfileDependencies) {
			if dir, isOurs := l.folderOf(from.expand(artifact)); isOurs && !needs[dir] {
				needs[dir] = true
				l.addNeeds(l.pomAt(dir), needs)
			}
		}
	}
}

func (l *layout) folderOf(artifact string) (dir string, found bool) {
	if l.artifacts == nil {
		l.artifacts = map[string]string{}
		for _, file := range l.files.Paths() {
			if dir := path.Dir(file); path.Base(file) == "pom.xml" && l.pomAt(dir) != nil {
				l.artifacts[l.pomAt(dir).expand(l.pomAt(dir).Artifact)] = dir
			}
		}
	}
	dir, found = l.artifacts[artifact]
	return dir, found
}

func (l *layout) settingsOf(set *sourceSet) (s settings) {
	if set.module.pom != nil {
		s = set.module.pom.settings(set.isTest)
	} else {
		s = l.gradleSettings(set.module.dir)
	}
	// A multi-release jar keeps the code for Java 11 in src/main/java11.
	if match := standardRoot.FindStringSubmatch(set.root); match != nil && match[2] != "" {
		s.level = levelOf(match[2])
	}
	return s
}

// levelOf reads "17", "1.8" and "1_8".
func levelOf(version string) int {
	level, _ := strconv.Atoi(strings.TrimPrefix(strings.ReplaceAll(version, "_", "."), "1."))
	return level
}

type pom struct {
	Artifact string `xml:"artifactId"`
	Parent   *struct {
		Artifact string  `xml:"artifactId"`
		Path     *string `xml:"relativePath"`
	} `xml:"parent"`
	Properties          elements `xml:"properties"`
	Dependencies        []string `xml:"dependencies>dependency>artifactId"`
	ProfileDependencies []string `xml:"profiles>profile>dependencies>dependency>artifactId"`
	Plugins             []plugin `xml:"build>plugins>plugin"`
	ManagedPlugins      []plugin `xml:"build>pluginManagement>plugins>plugin"`

	parent  *pom
	preview bool
}

type plugin struct {
	Artifact      string   `xml:"artifactId"`
	Configuration elements `xml:"configuration"`
}

type elements struct {
	All []struct {
		XMLName xml.Name
		Value   string `xml:",chardata"`
	} `xml:",any"`
}

func (e elements) get(name string) string {
	for _, element := range e.All {
		if element.XMLName.Local == name {
			return strings.TrimSpace(element.Value)
		}
	}
	return ""
}

// pomAt reads what it can of a folder's POM, and of its parents in the checkout.
func (l *layout) pomAt(dir string) *pom {
	if known, found := l.poms[dir]; found {
		return known
	}
	l.poms[dir] = nil // Until it is read, so that parents cannot go round.
	content := l.files.Peek(path.Join(dir, "pom.xml"))
	if content == nil {
		return nil
	}
	p := &pom{preview: bytes.Contains(content, []byte("--enable-preview"))}
	decoder := xml.NewDecoder(bytes.NewReader(bytes.ToValidUTF8(content, nil)))
	decoder.Strict, decoder.CharsetReader = false, func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	_ = decoder.Decode(p)
	if p.Parent != nil {
		relative := strings.TrimSpace(*cmp.Or(p.Parent.Path, new("..")))
		parent := l.pomAt(path.Join(dir, strings.TrimSuffix(relative, "pom.xml")))
		if parent != nil && parent.Artifact == p.Parent.Artifact {
			p.parent = parent
		}
	}
	l.poms[dir] = p
	return p
}

func (p *pom) property(name string) string {
	if p == nil {
		return ""
	}
	return cmp.Or(p.Properties.get(name), p.parent.property(name))
}

var placeholder = regexp.MustCompile(`\$\{[^}]*\}`)

func (p *pom) expand(value string) string {
	const deepest, longest = 5, 1000
	for depth := 0; depth < deepest && len(value) < longest; depth++ {
		value = placeholder.ReplaceAllStringFunc(value, func(match string) string { return p.property(match[2 : len(match)-1]) })
	}
	return strings.TrimSpace(value)
}

// compilerOption is a parameter of the compiler plugin, which defaults to a property.
func (p *pom) compilerOption(name, property string) string {
	for holder := p; holder != nil; holder = holder.parent {
		for _, plugin := range slices.Concat(holder.Plugins, holder.ManagedPlugins) {
			if value := plugin.Configuration.get(name); plugin.Artifact == "maven-compiler-plugin" && value != "" {
				return p.expand(value)
			}
		}
	}
	return p.expand(p.property(property))
}

func (p *pom) settings(forTests bool) settings {
	option := func(name string) string { return p.compilerOption(name, "maven.compiler."+name) }
	// Spring Boot's parent, which is not in the checkout, takes the level from java.version.
	version := cmp.Or(option("release"), option("source"), p.expand(p.property("java.version")))
	if forTests {
		version = cmp.Or(option("testRelease"), option("testSource"), version)
	}
	s := settings{level: levelOf(version), preview: option("enablePreview") == "true"}
	s.encoding = p.compilerOption("encoding", "project.build.sourceEncoding")
	for holder := p; holder != nil; holder = holder.parent {
		s.preview = s.preview || holder.preview
	}
	return s
}

var (
	// In the order in which they overrule each other.
	gradleLevels = []*regexp.Regexp{
		regexp.MustCompile(`\brelease(?:\s*=\s*|\.set\()(\d+)\b`),
		regexp.MustCompile(`\bsourceCompatibility\s*=?\s*(?:JavaVersion\.VERSION_|JavaVersion\.toVersion\()?['"]?(\d+(?:[._]\d+)?)`),
		regexp.MustCompile(`(?:JavaLanguageVersion\.of|jvmToolchain)\(['"]?(\d+)`),
	}
	gradleEncoding = regexp.MustCompile(`\bencoding\s*=\s*['"]([\w-]+)`)
	gradleComment  = regexp.MustCompile(`(?m)^\s*//.*`)
	conventions    = regexp.MustCompile(`^(buildSrc|build-logic)/.*src/main/.*\.gradle(\.kts)?$`)
)

func (l *layout) gradleScript(dir string) (script string) {
	for _, name := range gradleScripts {
		script += string(l.files.Peek(path.Join(dir, name)))
	}
	return script
}

func (l *layout) gradleSettings(dir string) (s settings) {
	var scripts []string
	for _, folder := range ancestors(dir) {
		scripts = append(scripts, l.gradleScript(folder))
	}
	for _, file := range l.files.Paths() {
		if strings.HasPrefix(file, "build") && conventions.MatchString(file) {
			scripts = append(scripts, string(l.files.Peek(file)))
		}
	}
	for _, script := range scripts {
		script = gradleComment.ReplaceAllString(script, "")
		for _, pattern := range gradleLevels {
			s.level = cmp.Or(s.level, levelOf(firstGroup(pattern, script)))
		}
		s.encoding = cmp.Or(s.encoding, firstGroup(gradleEncoding, script))
		s.preview = s.preview || strings.Contains(script, "--enable-preview")
	}
	return s
}

func firstGroup(pattern *regexp.Regexp, content string) string {
	if match := pattern.FindStringSubmatch(content); match != nil {
		return match[1]
	}
	return ""
}
