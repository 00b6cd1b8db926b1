package dataset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"reviewfix/internal/text"
)

const journalVersion = 1

// Journal is the file that holds what each mined change gave, so that no change is fetched twice.
type Journal struct {
	file    *os.File
	entries []journalEntry
	mined   map[MinedChange]bool
}

// MinedChange names a change among those of all servers.
type MinedChange struct {
	Server  string `json:"server"`
	Project string `json:"project"`
	Number  int    `json:"change"`
}

type journalEntry struct {
	Version int `json:"version"`
	MinedChange
	Yield
}

// OpenJournal reads a journal, or starts one.
func OpenJournal(path string) (*Journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return nil, err
	}
	journal := &Journal{file: file, mined: map[MinedChange]bool{}}
	if err := journal.load(); err != nil {
		file.Close()
		return nil, err
	}
	return journal, nil
}

func (j *Journal) load() error {
	content, err := io.ReadAll(j.file)
	if err != nil {
		return err
	}
	// A run that was killed may have left half a line.
	ended := bytes.LastIndexByte(content, '\n') + 1
	if errors.Is(json.NewDecoder(bytes.NewReader(content[ended:])).Decode(new(any)), io.ErrUnexpectedEOF) {
		content = content[:ended]
	}
	for i, line := range bytes.Split(bytes.TrimPrefix(content, []byte(text.ByteOrderMark)), []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var entry journalEntry
		if err := json.Unmarshal(line, &entry); err != nil || entry.Version != journalVersion {
			return fmt.Errorf("%s:%d: this is no mining journal of version %d: use the reviewfix that wrote it, or another folder", j.file.Name(), i+1, journalVersion)
		}
		j.entries, j.mined[entry.MinedChange] = append(j.entries, entry), true
	}
	if _, err := j.file.Seek(int64(len(content)), io.SeekStart); err != nil {
		return err
	}
	if len(content) > ended { // An editor has taken the last line's ending.
		_, err := j.file.WriteString("\n")
		return err
	}
	return j.file.Truncate(int64(len(content)))
}

// Close closes the file.
func (j *Journal) Close() error { return j.file.Close() }

// Has reports whether a change has been mined.
func (j *Journal) Has(change MinedChange) bool { return j.mined[change] }

// Add notes what a change gave.
func (j *Journal) Add(change MinedChange, yield Yield) error {
	entry := journalEntry{journalVersion, change, yield}
	if err := newEncoder(j.file).Encode(entry); err != nil {
		return err
	}
	j.entries, j.mined[change] = append(j.entries, entry), true
	return nil
}

// Mined is all that a journal holds.
type Mined struct {
	// Train and Test are oldest first. Test is the newest 5% of each project.
	Train, Test []Record
	Changes     int
	Skipped     map[string]int
}

// Mined returns the records in the given languages, or in all if none is given. Of equal records the oldest stays.
func (j *Journal) Mined(languages []string) Mined {
	mined := Mined{Changes: len(j.mined), Skipped: map[string]int{}}
	var records []Record
	for _, entry := range j.entries {
		records = append(records, entry.Records...)
		for reason, count := range entry.Skipped {
			mined.Skipped[reason] += count
		}
	}
	slices.SortFunc(records, func(a, b Record) int { return cmp.Or(strings.Compare(a.Time, b.Time), strings.Compare(a.ID, b.ID)) })
	seen, sizes := map[[3]string]bool{}, map[string]int{}
	var kept []Record
	for _, record := range records {
		identity := [3]string{strings.ToLower(text.Squeeze(record.Comment)), text.Squeeze(record.Before), text.Squeeze(record.After)}
		switch {
		case len(languages) > 0 && !slices.ContainsFunc(languages, func(language string) bool { return strings.EqualFold(language, record.Language) }):
			mined.Skipped["other-language"]++
		case seen[identity]:
			mined.Skipped["duplicate"]++
		default:
			kept, seen[identity] = append(kept, record), true
			sizes[record.Project]++
		}
	}
	older := map[string]int{}
	for _, record := range kept {
		size := sizes[record.Project]
		if older[record.Project]++; older[record.Project] > size-(size+10)/20 { // A twentieth, rounded.
			mined.Test = append(mined.Test, record)
		} else {
			mined.Train = append(mined.Train, record)
		}
	}
	return mined
}
