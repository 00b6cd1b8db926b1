// Package dataset reads, writes, builds and exports data sets: defects paired with their known fixes.
package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// Version is the format of the records that are written. A record without one is of version 1.
const Version = 1

// Record is one line of a data set: a piece of code, what was said about it, and the code after the fix.
type Record struct {
	Version  int           `json:"version,omitempty"`
	ID       string        `json:"id"`
	Language string        `json:"language"`
	Origin   repair.Origin `json:"origin"`
	Comment  string        `json:"comment"`
	// Before is a whole file, a bare function or any run of lines.
	Before string `json:"before"`
	// StartLine and EndLine are the marked lines of Before, from 1, inclusive.
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
	After     string `json:"after"`

	// StartColumn and EndColumn count characters from 1. EndColumn is that of the character after the mark.
	StartColumn int    `json:"start_column,omitempty"`
	EndColumn   int    `json:"end_column,omitempty"`
	Tool        string `json:"tool,omitempty"`
	Rule        string `json:"rule,omitempty"`
	Path        string `json:"path,omitempty"`
	Project     string `json:"project,omitempty"`
	// Time is when the comment was written, in RFC 3339.
	Time string `json:"time,omitempty"`
	// Candidates are answers in the form of After, best first. Empty but not nil means that none was given.
	Candidates []string `json:"candidates,omitzero"`
}

// complete fills in the fields that follow from others, and checks the rest.
func (r *Record) complete() error {
	// A language may be given by its files' extension, as "py".
	r.Language = cmp.Or(LanguageOf("."+strings.TrimSpace(r.Language)), LanguageOf(r.Path))
	r.Origin = repair.Origin(strings.ToLower(strings.TrimSpace(string(r.Origin))))
	r.EndLine = cmp.Or(r.EndLine, r.StartLine)
	lines := text.NewLines([]byte(r.Before)).Count()
	switch {
	case r.Version > Version:
		return fmt.Errorf("the record is of version %d and this reviewfix reads version %d: upgrade it", r.Version, Version)
	case r.Language == "":
		return errors.New(`"language" is missing: give one, such as "java"`)
	case r.Origin != repair.Reviewer && r.Origin != repair.Checker:
		return fmt.Errorf(`"origin" is %q: it must be "reviewer" or "checker"`, r.Origin)
	case lines == 0:
		return errors.New(`"before" is missing or empty: it must hold the code that was commented on`)
	case r.StartLine < 1 || r.EndLine < r.StartLine || r.EndLine > lines:
		return fmt.Errorf(`"start_line" and "end_line" are %d and %d: they must mark lines of "before", from 1 to %d`, r.StartLine, r.EndLine, lines)
	case r.StartColumn < 0 || r.EndColumn < 0:
		return errors.New(`"start_column" and "end_column" must count from 1`)
	}
	return nil
}

// extensions holds the languages that are not named like their files' extension.
var extensions = map[string]string{
	"python": "py", "javascript": "js", "typescript": "ts", "kotlin": "kt", "ruby": "rb", "rust": "rs",
	"csharp": "cs", "shell": "sh", "perl": "pl", "markdown": "md", "text": "txt",
}

// LanguageOf names a file's language for a record. It is empty if the file has no extension.
func LanguageOf(file string) string {
	if language := syntax.LanguageOf(file); language != "" {
		return string(language)
	}
	dot := strings.LastIndexAny(file, `./\`)
	if dot < 0 || file[dot] != '.' {
		return ""
	}
	extension := strings.ToLower(file[dot+1:])
	for language, usual := range extensions {
		if usual == extension {
			return language
		}
	}
	return extension
}

// File is a file name from which engines can tell the record's language: Path, if it does that.
func (r Record) File() string {
	if LanguageOf(r.Path) == r.Language {
		return strings.ReplaceAll(r.Path, `\`, "/")
	}
	return "Fragment." + cmp.Or(extensions[r.Language], r.Language)
}
