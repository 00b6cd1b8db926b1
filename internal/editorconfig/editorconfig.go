// Package editorconfig tells what the checkout's .editorconfig files say of a file.
package editorconfig

import (
	"bytes"
	"path"
	"strconv"
	"strings"

	core "github.com/editorconfig/editorconfig-core-go/v2"

	"reviewfix/internal/workspace"
)

// Properties holds values in lower case, by their names.
type Properties map[string]string

// Of returns a file's properties. It reads nothing outside the checkout, and passes over a file that it cannot parse, as editors do.
func Of(file *workspace.File) Properties {
	properties := Properties{}
	if file == nil {
		return properties
	}
	for folder := path.Dir(file.Path); ; folder = path.Dir(folder) {
		isRoot := properties.inherit(file, folder)
		if isRoot || folder == path.Dir(folder) {
			return properties
		}
	}
}

// inherit adds what a folder's .editorconfig says, and no nearer one has said.
func (p Properties) inherit(file *workspace.File, folder string) (isRoot bool) {
	source, err := file.Workspace.Read(path.Join(folder, ".editorconfig"))
	if err != nil {
		return false
	}
	config, _, err := core.ParseGraceful(bytes.NewReader(source))
	if err != nil {
		return false
	}
	if definition, err := config.GetDefinitionForFilename(strings.TrimPrefix(file.Path, folder+"/")); err == nil {
		for name, value := range definition.Raw {
			if _, isSet := p[name]; !isSet {
				p[name] = strings.ToLower(value)
			}
		}
	}
	return config.Root
}

// maxIndent keeps a hostile file from asking for lines of any length.
const maxIndent = 16

// Indent is one level of indentation, or empty if none is set.
func (p Properties) Indent() string {
	size := p.number("indent_size")
	if p["indent_size"] == "tab" {
		size = p.number("tab_width")
	}
	switch {
	case p["indent_style"] == "tab":
		return "\t"
	case size > maxIndent:
		return ""
	}
	return strings.Repeat(" ", size)
}

// LineLength is the widest that a line may be, or 0 if no limit is set.
func (p Properties) LineLength() int { return p.number("max_line_length") }

// BraceOnOwnLine goes by the properties of IntelliJ IDEA and of the specification's proposals.
func (p Properties) BraceOnOwnLine() bool {
	return p["ij_java_block_brace_style"] == "next_line" || p["curly_bracket_next_line"] == "true" || p["indent_brace_style"] == "allman"
}

// ElseOnOwnLine is set by a property of IntelliJ IDEA.
func (p Properties) ElseOnOwnLine() bool { return p["ij_java_else_on_new_line"] == "true" }

func (p Properties) number(name string) int {
	value, _ := strconv.Atoi(p[name])
	return max(value, 0)
}
