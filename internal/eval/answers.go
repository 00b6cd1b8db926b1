package eval

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"reviewfix/internal/dataset"
	"reviewfix/internal/text"
)

// Answers is a file that takes each outcome as it comes, so that a stopped run can go on.
// It is also a data set whose records have candidates.
type Answers struct {
	file     *os.File
	settings string
	saved    map[recordKey]Outcome
}

type savedAnswer struct {
	Outcome
	Settings string `json:"settings"`
}

// recordKey stands for all that a record holds, since ids need not be unique and records get edited.
type recordKey [sha256.Size]byte

func keyOf(record dataset.Record) recordKey {
	record = record.WithAnswers(nil)
	record.Version, record.Confidence = 0, nil
	content, _ := json.Marshal(record) // Strings and numbers always encode.
	return sha256.Sum256(content)
}

// OpenAnswers opens or makes the file. Settings describes all that decides the answers, and must be what the file was made with.
func OpenAnswers(name, settings string) (*Answers, error) {
	content, err := os.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	decoded, err := io.ReadAll(text.Decoded(bytes.NewReader(content)))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	answers := &Answers{settings: settings, saved: map[recordKey]Outcome{}}
	kept, err := answers.load(name, decoded)
	if err == nil && !bytes.Equal(kept, content) {
		err = text.WriteFile(name, kept, 0o644)
	}
	if err == nil {
		answers.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	}
	return answers, err
}

// load returns the lines to keep: all but one that a killed run left unfinished.
func (a *Answers) load(name string, content []byte) (kept []byte, err error) {
	number := 0
	for line := range bytes.Lines(content) {
		number++
		var answer savedAnswer
		err := json.Unmarshal(line, &answer)
		unfinished := !bytes.HasSuffix(line, []byte("\n")) && bytes.HasPrefix(line, []byte(`{"version"`)[:min(len(line), 10)])
		switch {
		case len(bytes.TrimSpace(line)) == 0 || err != nil && unfinished:
			continue
		case err != nil || answer.Settings == "" || answer.Version != dataset.Version:
			return nil, fmt.Errorf("%s:%d: this is not an answer that eval saved: name another file for the answers", name, number)
		case answer.Settings != a.settings:
			return nil, fmt.Errorf("%s:%d: the answer was made with %q and this run has %q: name another file, or delete this one",
				name, number, answer.Settings, a.settings)
		}
		a.saved[keyOf(answer.Record)] = answer.Outcome
		kept = append(append(kept, bytes.TrimSuffix(line, []byte("\n"))...), '\n')
	}
	return kept, nil
}

func (a *Answers) find(record dataset.Record) (Outcome, bool) {
	if a == nil {
		return Outcome{}, false
	}
	outcome, found := a.saved[keyOf(record)]
	return outcome, found
}

func (a *Answers) save(outcome Outcome) error {
	if a == nil {
		return nil
	}
	outcome.Version = dataset.Version
	encoder := json.NewEncoder(a.file)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(savedAnswer{outcome, a.settings})
}

// Close closes the file.
func (a *Answers) Close() error { return a.file.Close() }
