package dataset

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func openJournal(t *testing.T, path, content string) *Journal {
	t.Helper()
	if content != "" {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	journal, err := OpenJournal(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { journal.Close() })
	return journal
}

func TestTheNewestTwentiethOfEachProjectIsForTesting(t *testing.T) {
	journal := openJournal(t, filepath.Join(t.TempDir(), "journal"), "")
	add := func(project string, day int, comment string) {
		written := time.Date(2025, 1, day, 0, 0, 0, 0, time.UTC).Format(time.RFC3339)
		record := Record{ID: fmt.Sprint(project, day), Project: project, Time: written, Comment: comment, Before: "a", After: "b"}
		if err := journal.Add(MinedChange{"server", project, day}, Yield{Records: []Record{record}}); err != nil {
			t.Fatal(err)
		}
	}
	add("large", 99, "LARGE  1") // It repeats the oldest.
	for project, size := range map[string]int{"large": 60, "small": 20} {
		for day := size; day > 0; day-- {
			add(project, day, fmt.Sprint(project, " ", day))
		}
	}
	mined := journal.Mined(Selection{TestShare: 0.05})
	var test []string
	for _, record := range mined.Test {
		test = append(test, record.ID)
	}
	if want := []string{"small20", "large58", "large59", "large60"}; !slices.Equal(test, want) {
		t.Errorf("the test set is %v, want %v", test, want)
	}
	if len(mined.Train) != 76 || mined.Train[0].ID != "large1" || mined.Skipped["duplicate"] != 1 {
		t.Errorf("training has %d records from %s on, without %v", len(mined.Train), mined.Train[0].ID, mined.Skipped)
	}
}

// journalLine is a stored format.
const journalLine = `{"version":1,"server":"s","project":"p","change":1,"records":[{"id":"p/1/9","language":"text","origin":"reviewer",` +
	`"comment":"Why?","before":"a\n","start_line":1,"end_line":1,"after":"b\n"}],"skipped":{"noise":2}}`

func TestJournalResumes(t *testing.T) {
	for name, content := range map[string]string{
		"clean":          journalLine + "\n",
		"half a line":    journalLine + "\n" + journalLine[:40],
		"no last ending": journalLine,
		"from an editor": "\ufeff" + journalLine + "\r\n\r\n",
	} {
		path := filepath.Join(t.TempDir(), "journal")
		if err := openJournal(t, path, content).Add(MinedChange{"s", "p", 2}, Yield{}); err != nil {
			t.Fatal(err)
		}
		journal := openJournal(t, path, "")
		mined := journal.Mined(Selection{})
		if mined.Changes != 2 || len(mined.Train) != 1 || mined.Skipped["noise"] != 2 || !journal.Has(MinedChange{"s", "p", 1}, false) {
			t.Errorf("%s: got %+v", name, mined)
		}
	}
}

func TestWholeFilesNeedOnlyTheChangesWithRecordsAgain(t *testing.T) {
	const barren = `{"version":1,"server":"s","project":"p","change":2}`
	journal := openJournal(t, filepath.Join(t.TempDir(), "journal"), journalLine+"\n"+barren+"\n")
	if journal.Has(MinedChange{"s", "p", 1}, true) || !journal.Has(MinedChange{"s", "p", 2}, true) {
		t.Error("want only change 1 to be mined again")
	}
	if mined := journal.Mined(Selection{WholeFiles: true}); len(mined.Train) != 0 || mined.Skipped["no-whole-file"] != 1 {
		t.Errorf("got %+v", mined)
	}
}

func TestJournalOfAnotherVersionIsLeftAlone(t *testing.T) {
	path, content := filepath.Join(t.TempDir(), "journal"), journalLine+"\n"+`{"version":2}`+"\n"
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := OpenJournal(path)
	if left, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "journal:2:") || string(left) != content {
		t.Errorf("got %v, and the file holds %s", err, left)
	}
}
