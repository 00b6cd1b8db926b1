package checkstyle

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"reviewfix/repair"
)

// Finder finds the configurations of a checkout. It keeps what each file gave, and goroutines may share it.
type Finder struct {
	files         repair.Files
	builds, reads sync.Map
}

// NewFinder reads nothing yet.
func NewFinder(files repair.Files) *Finder { return &Finder{files: files} }

// Of returns the configuration that applies to a file, or nil. It is the one that the nearest build file names,
// and otherwise the nearest in a usual place.
func (f *Finder) Of(file string) *Config {
	for _, look := range []func(dir string) *Config{f.namedByBuild, f.inUsualPlace} {
		for _, dir := range upFrom(path.Dir(file)) {
			if config := look(dir); config != nil {
				return config
			}
		}
	}
	return nil
}

func upFrom(dir string) []string {
	if parent := path.Dir(dir); parent != dir {
		return append([]string{dir}, upFrom(parent)...)
	}
	return []string{dir}
}

func remembered(known *sync.Map, key string, find func() *Config) *Config {
	config, found := known.Load(key)
	if !found {
		config, _ = known.LoadOrStore(key, find())
	}
	return config.(*Config)
}

func (f *Finder) read(file string) *Config {
	return remembered(&f.reads, file, func() *Config {
		source, _ := f.files.Read(file) // What cannot be read is no configuration.
		config := Parse(source)
		if config != nil {
			config.Path = file
		}
		return config
	})
}

var usualPlaces = []string{"checkstyle.xml", "config/checkstyle/checkstyle.xml", "config/checkstyle.xml", "src/checkstyle/checkstyle.xml"}

func (f *Finder) inUsualPlace(dir string) *Config {
	for _, place := range usualPlaces {
		if config := f.read(path.Join(dir, place)); config != nil {
			return config
		}
	}
	return nil
}

var (
	xmlComment  = regexp.MustCompile(`(?s)<!--.*?-->`)
	inlineRules = regexp.MustCompile(`(?s)<checkstyleRules>(.*?)</checkstyleRules>`)
	location    = regexp.MustCompile(`(?:<configLocation>|<checkstyle\.config\.location>|\bconfigFile\b[^\n"']*["'])\s*([^<"'\n]+\.xml)`)
	// buildFolder is what leads to the folder from which a location goes on: variables, a scheme, or steps upwards.
	buildFolder = regexp.MustCompile(`^(.*\}|.*\$\w+|file:)?(\.{0,2}/)*`)
)

func (f *Finder) namedByBuild(dir string) *Config {
	return remembered(&f.builds, dir, func() *Config {
		for _, name := range []string{"pom.xml", "build.gradle", "build.gradle.kts"} {
			source, _ := f.files.Read(path.Join(dir, name))
			source = xmlComment.ReplaceAll(source, nil)
			if match := inlineRules.FindSubmatch(source); match != nil {
				return Parse(match[1])
			}
			for _, match := range location.FindAllSubmatch(source, -1) {
				named := buildFolder.ReplaceAllString(strings.ReplaceAll(string(match[1]), `\`, "/"), "")
				if config := f.resolve(dir, named); config != nil {
					return config
				}
			}
		}
		return nil
	})
}

func (f *Finder) resolve(from, named string) *Config {
	for _, dir := range upFrom(from) {
		if config := f.read(path.Join(dir, named)); config != nil {
			return config
		}
	}
	// Maven also looks among the resources of the plugin's dependencies, which may be a module of the project.
	paths := f.files.Paths()
	if i := slices.IndexFunc(paths, func(file string) bool { return strings.HasSuffix(file, "/resources/"+named) }); i >= 0 {
		return f.read(paths[i])
	}
	return bundled[named]
}

// bundled holds those options of Checkstyle's own two configurations that a fix needs and that no message gives.
var bundled = map[string]*Config{
	"sun_checks.xml": {"sun_checks.xml", []*Module{
		{Name: "LineLength"}, {Name: "OperatorWrap"}, {Name: "LeftCurly"}, {Name: "RightCurly"},
	}},
	"google_checks.xml": {"google_checks.xml", []*Module{
		{"LineLength", map[string]string{"max": "100"}},
		{"Indentation", map[string]string{"basicOffset": "2"}},
		{Name: "OperatorWrap"},
		{Name: "LeftCurly"},
		{"RightCurly", map[string]string{"id": "RightCurlySame"}},
		{"RightCurly", map[string]string{"id": "RightCurlyAlone", "option": "alone", "tokens": "CLASS_DEF, METHOD_DEF"}},
		{"SeparatorWrap", map[string]string{"id": "SeparatorWrapDot", "option": "nl", "tokens": "DOT"}},
		{"SeparatorWrap", map[string]string{"id": "SeparatorWrapComma", "tokens": "COMMA"}},
		{"CustomImportOrder", map[string]string{
			"customImportOrderRules": "STATIC###THIRD_PARTY_PACKAGE", "sortImportsInGroupAlphabetically": "true"}},
	}},
}
