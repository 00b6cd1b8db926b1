// Package dataset reads, writes, builds and exports data sets: defects paired with their known fixes.
package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"reviewfix/internal/git"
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
	// Done tells that the author replied so.
	Done bool `json:"done,omitempty"`
	// WholeFile tells that Before is all of its file, so that a fix has to bring its imports.
	WholeFile bool `json:"whole_file,omitempty"`
	// Partial tells that the author's fix is known to reach beyond what the record holds.
	Partial bool   `json:"partial,omitempty"`
	Others  []File `json:"others,omitempty"`
	// Candidates are answers in the form of After, best first. Empty but not nil means that none was given.
	Candidates []string `json:"candidates,omitzero"`
	// Confidence is how sure a model was of the first of those, from 0 to 1.
	Confidence *float64 `json:"confidence,omitempty"`
}

// File is a whole file beside the one that a comment is on.
type File struct {
	Path   string `json:"path"`
	Before string `json:"before"`
	After  string `json:"after"`
	// Candidates holds the file after each of the record's candidates. It is empty if none of them changes it.
	Candidates []string `json:"candidates,omitempty"`
}

// Files returns the record's own code, and then its other files.
func (r Record) Files() []File {
	return append([]File{{r.File(), r.Before, r.After, r.Candidates}}, r.Others...)
}

// Candidate is the file after one of its record's candidates.
func (f File) Candidate(index int) string {
	if index < len(f.Candidates) {
		return f.Candidates[index]
	}
	return f.Before
}

// ChangesOthers reports whether the fix reaches into another file.
func (r Record) ChangesOthers() bool {
	return slices.ContainsFunc(r.Others, func(file File) bool { return file.Before != file.After })
}

// IsInOnePlace reports whether the record holds a whole fix that is one hunk of a diff with three lines of context.
func (r Record) IsInOnePlace() bool {
	return !r.Partial && !r.ChangesOthers() && len(git.Compare(r.Path, r.Path, []byte(r.Before), []byte(r.After)).Hunks) <= 1
}

// WithAnswers returns the record with other candidates. Each holds the text of every one of Files.
func (r Record) WithAnswers(answers [][]string) Record {
	files := r.Files()
	for i := range files {
		files[i].Candidates = []string{}
		for _, answer := range answers {
			files[i].Candidates = append(files[i].Candidates, answer[i])
		}
		if i > 0 && !slices.ContainsFunc(files[i].Candidates, func(candidate string) bool { return candidate != files[i].Before }) {
			files[i].Candidates = nil
		}
	}
	r.Candidates, r.Others = files[0].Candidates, files[1:]
	return r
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
		return fmt.Errorf(`"start_line" and "end_line" are %d and %d: they must mark lines of "before", from 1 to %d`,
			r.StartLine, r.EndLine, lines)
	case r.StartColumn < 0 || r.EndColumn < 0:
		return errors.New(`"start_column" and "end_column" must count from 1`)
	}
	return r.checkOthers()
}

func (r *Record) checkOthers() error {
	paths := []string{r.File()}
	for _, other := range r.Others {
		switch {
		case !text.IsLocal(other.Path) || slices.Contains(paths, other.Path):
			return fmt.Errorf(`"others" has the path %q: each must be another file's, from the repository's root`, other.Path)
		case len(other.Candidates) > 0 && len(other.Candidates) != len(r.Candidates):
			return fmt.Errorf(`%q in "others" must have as many "candidates" as the record, or none`, other.Path)
		}
		paths = append(paths, other.Path)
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
