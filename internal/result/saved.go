package result

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/text"
	"reviewfix/repair"
)

// SavedVersion is the version of the file that `pr --out` writes.
const SavedVersion = 1

// MaxSavedSize is the largest saved file that is read, in bytes.
const MaxSavedSize = 64 << 20

// mostFiles is how many files one suggestion may span. Each has to be fetched, and a comment has no room for more.
const mostFiles = 100

// Saved is a run's outcome as it is published. Its places are those of the head commit. It holds no Markdown.
type Saved struct {
	Version int        `json:"version"`
	Name    string     `json:"name"`
	Head    string     `json:"head"`
	Covered []Coverage `json:"covered"`
	// Live holds every finding, with or without a suggestion.
	Live        []Finding         `json:"live"`
	Suggestions []SavedSuggestion `json:"suggestions"`
	Declined    []Declined        `json:"declined,omitempty"`
}

// Finding is what a finding's key is made from, and its line.
type Finding struct {
	Tool string `json:"tool"`
	Rule string `json:"rule"`
	Path string `json:"path"`
	Line int    `json:"line"`
	// Code is the CodeHash of its first line.
	Code string `json:"code"`
}

// CodeHash identifies a line of code apart from its layout.
func CodeHash(line string) string {
	sum := sha256.Sum256([]byte(text.Squeeze(strings.TrimPrefix(line, text.ByteOrderMark))))
	return hex.EncodeToString(sum[:8])
}

// SavedSuggestion is a repair.Suggestion without what only its checkout can use.
type SavedSuggestion struct {
	Hunks  []SavedHunk `json:"hunks"`
	Fixes  []SavedFix  `json:"fixes"`
	Checks []string    `json:"checks"`
	// Alternatives make the same fixes without adding an import.
	Alternatives []SavedSuggestion `json:"alternatives,omitempty"`
}

// SavedHunk converts to and from a repair.Hunk.
type SavedHunk struct {
	Path      string   `json:"path"`
	StartLine int      `json:"start_line"`
	EndLine   int      `json:"end_line"`
	Old       []string `json:"old"`
	Lines     []string `json:"lines"`
}

// SavedFix is one defect of a suggestion, a finding or a thread, and what was done about it.
type SavedFix struct {
	Finding  Finding `json:"finding,omitzero"`
	Message  string  `json:"message,omitempty"`
	RuleURL  string  `json:"rule_url,omitempty"`
	Priority int     `json:"priority,omitempty"`
	Thread   string  `json:"thread,omitempty"`
	Summary  string  `json:"summary"`
	Engine   string  `json:"engine"`
	Safe     bool    `json:"safe"`
}

// Declined is a thread that got no fix.
type Declined struct {
	Thread string        `json:"thread"`
	Reason repair.Reason `json:"reason"`
	// Lasting tells that a model had its turn, so that asking again would cost money and change nothing.
	Lasting bool `json:"lasting"`
}

var (
	namePattern   = regexp.MustCompile(`^[A-Za-z0-9_][A-Za-z0-9_./:-]{0,99}$`)
	commitPattern = regexp.MustCompile(`^[0-9a-f]{40}([0-9a-f]{24})?$`)
)

// CheckName tells what is wrong with a job's name, which stands in fingerprints.
func CheckName(name string) error {
	if !namePattern.MatchString(name) {
		return fmt.Errorf("the name %.40q must start with a letter or digit, and have at most 100 letters, digits and any of _./:-", name)
	}
	return nil
}

// Encode returns the file's bytes.
func (s Saved) Encode() ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(s)
	return encoded.Bytes(), err
}

// ReadSaved reads a saved file, which a stranger may have written. It checks the form; the content is checked against the host.
func ReadSaved(input io.Reader) (Saved, error) {
	encoded, err := io.ReadAll(io.LimitReader(text.Decoded(input), MaxSavedSize+1))
	if err != nil {
		return Saved{}, err
	}
	if len(encoded) > MaxSavedSize {
		return Saved{}, fmt.Errorf("the file is larger than %d MB; split the job by module", MaxSavedSize>>20)
	}
	var saved Saved
	err = json.Unmarshal(encoded, &saved)
	switch {
	case saved.Version > SavedVersion:
		return Saved{}, fmt.Errorf("the file has version %d, and this reviewfix reads %d; use one release in both jobs", saved.Version,
			SavedVersion)
	case err != nil:
		return Saved{}, fmt.Errorf("not a whole file from `reviewfix pr --out`: %w", err)
	case saved.Version != SavedVersion || !commitPattern.MatchString(saved.Head):
		return Saved{}, errors.New("not a file from `reviewfix pr --out`: it lacks the version or the head commit")
	}
	for i, suggestion := range saved.Suggestions {
		if err := suggestion.Check(); err != nil {
			return Saved{}, fmt.Errorf("suggestion %d: %w", i+1, err)
		}
	}
	return saved, CheckName(saved.Name)
}

// Check tells why a suggestion could not stand in a comment.
func (s SavedSuggestion) Check() error {
	if len(s.Hunks) == 0 || len(s.Fixes) == 0 {
		return errors.New("it has no hunk, or no defect")
	}
	for _, alternative := range s.Alternatives {
		if len(alternative.Alternatives) > 0 {
			return errors.New("an alternative has alternatives")
		}
		if err := alternative.Check(); err != nil {
			return fmt.Errorf("an alternative: %w", err)
		}
	}
	return checkHunks(s.Hunks)
}

func checkHunks(hunks []SavedHunk) error {
	path, end, files := "", 0, 0
	breaksLine := func(line string) bool { return strings.ContainsAny(line, "\r\n\x00") }
	for _, hunk := range hunks {
		if hunk.Path > path {
			path, end, files = hunk.Path, 0, files+1
		}
		switch {
		case files > mostFiles:
			return fmt.Errorf("it spans more than %d files", mostFiles)
		case !text.IsLocal(hunk.Path):
			return fmt.Errorf("%.100q: %w", hunk.Path, text.ErrOutside)
		case hunk.Path != path || hunk.StartLine <= end:
			return errors.New("its hunks are not in the order of their paths and lines")
		case hunk.EndLine < hunk.StartLine || len(hunk.Old) != hunk.EndLine-hunk.StartLine+1:
			return errors.New("its old lines do not match its range")
		case slices.Equal(hunk.Old, hunk.Lines):
			return errors.New("it changes nothing")
		case slices.ContainsFunc(slices.Concat(hunk.Old, hunk.Lines), breaksLine):
			return errors.New("a line holds a line break or a zero byte")
		}
		end = hunk.EndLine
	}
	return nil
}
