package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"reviewfix/internal/rules"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// ConfigFile is the configuration's path in a repository.
const ConfigFile = ".reviewfix.yml"

const (
	configVersion = 1
	maxConfigSize = 1 << 20
)

// Config is what a repository chooses. A pull request can edit it, so it never holds an address, a key or a command.
// Flags and variables override it.
type Config struct {
	Version int    `yaml:"version"`
	Rules   filter `yaml:"rules"`
	Paths   filter `yaml:"paths"`
	// Guidance names the files that tell a model how the team writes code. It is nil if the file does not set it.
	Guidance []string `yaml:"guidance"`
	// The caps are nil if the file does not set them.
	MaxSuggestions *uint `yaml:"max-suggestions"`
	MaxModelCalls  *uint `yaml:"max-model-calls"`
}

// filter holds glob patterns. With none to include, everything is.
type filter struct {
	Include []string `yaml:"include"`
	Exclude []string `yaml:"exclude"`
}

var (
	unknownKey = regexp.MustCompile(`field (\S+) not found in type \S+`)
	valueTag   = regexp.MustCompile(`!!\w+`)
)

// ParseConfig reads the content of ConfigFile. No content gives the defaults.
func ParseConfig(content []byte) (Config, error) {
	if len(content) > maxConfigSize {
		return Config{}, fmt.Errorf("%s is larger than %d MB", ConfigFile, maxConfigSize>>20)
	}
	var config Config
	decoder := yaml.NewDecoder(text.Decoded(bytes.NewReader(content)))
	decoder.KnownFields(true)
	err := decoder.Decode(&config)
	if config.Version > configVersion {
		return Config{}, fmt.Errorf("%s has version %d, and this reviewfix reads up to %d; upgrade it",
			ConfigFile, config.Version, configVersion)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		problem := strings.NewReplacer("yaml: unmarshal errors:\n  ", "", "yaml: ", "", "cannot unmarshal ", "",
			"into []string", "must be a list, such as [a, b]", "into uint", "must be a number from 0", "into int", "must be a number",
			"into cli.filter", "must hold the keys include or exclude", "into cli.Config", "must be keys with values").Replace(err.Error())
		problem = unknownKey.ReplaceAllString(valueTag.ReplaceAllString(problem, "the value"), "unknown key $1")
		return Config{}, fmt.Errorf("%s: %s; docs/configuration.md lists the keys", ConfigFile, problem)
	}
	var more any
	if decoder.Decode(&more) == nil && more != nil {
		return Config{}, fmt.Errorf("%s holds a second document; remove the line with ---", ConfigFile)
	}
	for _, patterns := range [][]string{config.Paths.Include, config.Paths.Exclude, config.Guidance} {
		for i, pattern := range patterns {
			patterns[i] = cmp.Or(strings.TrimPrefix(path.Clean("/"+strings.ReplaceAll(pattern, `\`, "/")), "/"), "**")
		}
	}
	for _, pattern := range slices.Concat(config.Rules.Include, config.Rules.Exclude, config.Paths.Include, config.Paths.Exclude) {
		if !doublestar.ValidatePattern(pattern) {
			return Config{}, fmt.Errorf("%s: %q is no valid pattern; close its brackets and braces", ConfigFile, pattern)
		}
	}
	return config, nil
}

// readConfig reads the configuration of a checkout.
func readConfig(root text.Root) (Config, error) {
	content, err := root.Read(ConfigFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Config{}, err
	}
	return ParseConfig(content)
}

// excludes reports whether the configuration leaves a defect alone.
func (c Config) excludes(defect repair.Defect) bool {
	inPaths := c.Paths.keeps(func(pattern string) bool { return doublestar.MatchUnvalidated(pattern+"/**", defect.Path) })
	return !inPaths || !c.Rules.keepsRuleOf(defect)
}

// keepsRuleOf keeps every comment.
func (f filter) keepsRuleOf(defect repair.Defect) bool {
	return defect.Origin != repair.Checker || f.keeps(func(pattern string) bool {
		// A built-in rule answers to each of its names.
		doc, _ := rules.Find(defect.Tool + ":" + defect.Rule)
		return slices.ContainsFunc(append(doc.Names(), defect.Rule, defect.Tool+":"+defect.Rule), func(name string) bool {
			return doublestar.MatchUnvalidated(strings.ToLower(pattern), strings.ToLower(name))
		})
	})
}

func (f filter) keeps(matches func(pattern string) bool) bool {
	return (len(f.Include) == 0 || slices.ContainsFunc(f.Include, matches)) && !slices.ContainsFunc(f.Exclude, matches)
}
