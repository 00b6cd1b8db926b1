// Package checkstyle finds a project's Checkstyle configuration, and tells what options it gives the checks.
package checkstyle

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"

	"reviewfix/internal/text"
)

// Config is a configuration, without its nesting. A nil one has no modules.
type Config struct {
	// Path is its file in the checkout, or the name of one that Checkstyle brings. It is empty for rules in a POM.
	Path    string
	modules []*Module
}

// Module is one use of a check. A nil one has no options.
type Module struct {
	Name    string
	options map[string]string
}

type element struct {
	Name       string `xml:"name,attr"`
	Properties []struct {
		Name    string `xml:"name,attr"`
		Value   string `xml:"value,attr"`
		Default string `xml:"default,attr"`
	} `xml:"property"`
	Modules []element `xml:"module"`
}

// Parse reads a configuration. It returns nil for any other text.
func Parse(source []byte) *Config {
	decoder := xml.NewDecoder(bytes.NewReader(bytes.TrimPrefix(source, []byte(text.ByteOrderMark))))
	// Configurations may include others as entities, which are not followed.
	decoder.CharsetReader, decoder.Strict = text.CharsetReader, false
	var root element
	if decoder.Decode(&root) != nil || ShortName(root.Name) != "Checker" {
		return nil
	}
	config := &Config{}
	config.add(root)
	return config
}

func (c *Config) add(e element) {
	module := &Module{ShortName(e.Name), map[string]string{}}
	for _, property := range e.Properties {
		if module.options[property.Name] = property.Value; strings.Contains(property.Value, "${") {
			module.options[property.Name] = property.Default
		}
	}
	if module.options["severity"] != "ignore" {
		c.modules = append(c.modules, module)
	}
	for _, child := range e.Modules {
		c.add(child)
	}
}

// ShortName turns the class of a check, with or without "#id", into the name that configurations use.
func ShortName(class string) string {
	class, _, _ = strings.Cut(class, "#")
	return strings.TrimSuffix(class[strings.LastIndex(class, ".")+1:], "Check")
}

// Modules returns the uses of a check, in the order of the file.
func (c *Config) Modules(check string) []*Module {
	if c == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.modules), func(m *Module) bool { return m.Name != check })
}

// Module returns the first use of a check, or nil.
func (c *Config) Module(check string) *Module {
	if modules := c.Modules(check); len(modules) > 0 {
		return modules[0]
	}
	return nil
}

// For returns the use of a check that covers a token, such as "COMMA". One that lists no tokens covers any.
func (c *Config) For(check, token string) *Module {
	for _, module := range c.Modules(check) {
		if tokens := module.List("tokens"); len(tokens) == 0 || slices.Contains(tokens, token) {
			return module
		}
	}
	return nil
}

// CheckOf names the check that has an id, which reports give in place of its class. It is empty if none has.
func (c *Config) CheckOf(id string) string {
	if c == nil {
		return ""
	}
	for _, module := range c.modules {
		if id != "" && module.options["id"] == id {
			return module.Name
		}
	}
	return ""
}

// Checkstyle's defaults.
const (
	DefaultTabWidth   = 8
	DefaultLineLength = 80
)

// TabWidth is the width by which a check counts its columns. It is 0 if the configuration sets none.
func (c *Config) TabWidth(check string) int {
	walker := c.Module("TreeWalker")
	if check == "LineLength" || check == "FileTabCharacter" {
		walker = nil
	}
	return cmp.Or(c.Module(check).Number("tabWidth", 0), walker.Number("tabWidth", 0), c.Module("Checker").Number("tabWidth", 0))
}

// Option returns an option as it is written, or else its default.
func (m *Module) Option(name, byDefault string) string {
	if m == nil {
		return byDefault
	}
	return cmp.Or(strings.TrimSpace(m.options[name]), byDefault)
}

// Is reports whether an option has a value, in any letter case.
func (m *Module) Is(name, value, byDefault string) bool {
	return strings.EqualFold(m.Option(name, byDefault), value)
}

// Flag returns an option that is true or false.
func (m *Module) Flag(name string, byDefault bool) bool {
	return m.Is(name, "true", strconv.FormatBool(byDefault))
}

// largestNumber keeps a width from a configuration from making a huge fix.
const largestNumber = 1000

// Number returns an option that is a width.
func (m *Module) Number(name string, byDefault int) int {
	number, err := strconv.Atoi(m.Option(name, ""))
	if err != nil || number < 1 {
		return byDefault
	}
	return min(number, largestNumber)
}

// List returns the items of an option.
func (m *Module) List(name string) []string {
	return strings.FieldsFunc(m.Option(name, ""), func(char rune) bool { return char == ',' || char <= ' ' })
}
