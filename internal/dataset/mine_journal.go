package dataset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"reviewfix/internal/text"
)

const journalVersion = 1

// Journal is the file that holds what each mined change gave, so that no change is fetched twice.
type Journal struct {
	file *os.File
	// mined holds the last entry of each change. One that is mined again for its whole files has two.
	mined map[MinedChange]Yield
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
	journal := &Journal{file: file, mined: map[MinedChange]Yield{}}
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
			return fmt.Errorf("%s:%d: this is no mining journal of version %d: use the reviewfix that wrote it, or another folder",
				j.file.Name(), i+1, journalVersion)
		}
		j.mined[entry.MinedChange] = entry.Yield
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

// Has reports whether a change has been mined, and with its whole files if those are wanted.
func (j *Journal) Has(change MinedChange, wholeFiles bool) bool {
	yield, found := j.mined[change]
	return found && (!wholeFiles || yield.Whole != nil || len(yield.Records) == 0)
}

// Add notes what a change gave.
func (j *Journal) Add(change MinedChange, yield Yield) error {
	entry := journalEntry{journalVersion, change, yield}
	if err := newEncoder(j.file).Encode(entry); err != nil {
		return err
	}
	j.mined[change] = yield
	return nil
}

// Mined is all that a journal holds.
type Mined struct {
	// Train and Test are oldest first. Test is the newest part of each project.
	Train, Test []Record
	Changes     int
	Skipped     map[string]int
}

// Selection says which records make a data set, and in which form.
type Selection struct {
	// Languages is empty for all.
	Languages []string
	// TestShare is from 0 to 1.
	TestShare  float64
	WholeFiles bool
}

// Mined returns the selected records. Of equal records the oldest stays.
func (j *Journal) Mined(selection Selection) Mined {
	mined := Mined{Changes: len(j.mined), Skipped: map[string]int{}}
	var records []Record
	wholes := map[string]*WholeFixes{}
	for _, entry := range j.mined {
		for _, record := range entry.Records {
			records, wholes[record.ID] = append(records, record), cmp.Or(entry.Whole, wholes[record.ID])
		}
		for reason, count := range entry.Skipped {
			mined.Skipped[reason] += count
		}
	}
	slices.SortFunc(records, func(a, b Record) int { return cmp.Or(strings.Compare(a.Time, b.Time), strings.Compare(a.ID, b.ID)) })
	seen, sizes := map[[3]string]bool{}, map[string]int{}
	var kept []Record
	for _, record := range records {
		identity := [3]string{strings.ToLower(text.Squeeze(record.Comment)), text.Squeeze(record.Before), text.Squeeze(record.After)}
		isWanted := func(language string) bool { return strings.EqualFold(language, record.Language) }
		isWhole := false
		if selection.WholeFiles {
			record, isWhole = wholes[record.ID].widen(record)
		}
		switch {
		case isWhole != selection.WholeFiles:
			mined.Skipped["no-whole-file"]++
		case len(selection.Languages) > 0 && !slices.ContainsFunc(selection.Languages, isWanted):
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
		if older[record.Project]++; older[record.Project] > size-int(math.Round(float64(size)*selection.TestShare)) {
			mined.Test = append(mined.Test, record)
		} else {
			mined.Train = append(mined.Train, record)
		}
	}
	return mined
}
