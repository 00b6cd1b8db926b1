package gerrit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"reviewfix/internal/git"
)

// meta is what the commits of refs/changes/NN/CHANGE/meta say of a change.
type meta struct {
	isMerged bool
	// owner is the number of an account, and notes the tree that holds the comments.
	owner, notes string
	// commits holds each patch set's.
	commits       map[int]string
	finalPatchSet int
}

// readMeta goes from the newest update to the oldest, and stops early at a change that is not merged.
func readMeta(objects *git.Objects, id string) (meta, error) {
	record := meta{commits: map[int]string{}}
	for id != "" {
		update, err := objects.Commit(id)
		if err != nil {
			return meta{}, fmt.Errorf("%w; the clone must have the whole history of refs/changes", err)
		}
		footers, patchSet := footersOf(update.Message), 0
		_, _ = fmt.Sscan(footers["patch-set"], &patchSet) // A state may follow the number.
		if status := footers["status"]; status != "" && !record.isMerged {
			if !strings.EqualFold(status, "merged") {
				return meta{}, nil
			}
			record.isMerged, record.finalPatchSet = true, patchSet
		}
		if commit := footers["commit"]; commit != "" {
			record.commits[patchSet] = cmp.Or(record.commits[patchSet], commit)
		}
		record.owner, _, _ = strings.Cut(update.AuthorEmail, "@")
		record.notes, id = cmp.Or(record.notes, update.Tree), update.Parent
	}
	if record.commits[record.finalPatchSet] == "" {
		record.finalPatchSet = slices.Max(slices.AppendSeq([]int{0}, maps.Keys(record.commits)))
	}
	return record, nil
}

// footersOf reads only the last paragraph. Those before it are what somebody wrote.
func footersOf(message string) map[string]string {
	message, footers := strings.TrimSpace(message), map[string]string{}
	for line := range strings.Lines(message[strings.LastIndex(message, "\n\n")+1:]) {
		key, value, _ := strings.Cut(line, ":")
		footers[strings.ToLower(key)] = strings.TrimSpace(value)
	}
	return footers
}

// storedComment is a comment as a note has it.
type storedComment struct {
	Key struct {
		UUID, Filename string
		PatchSetID     int
	}
	ParentUUID, RevID, Message, Tag, WrittenOn string
	Side, LineNbr                              int
	Author                                     struct{ ID int }
	Range                                      *struct{ StartLine, StartChar, EndLine, EndChar int }
}

// timeLayouts are those of today's notes, and of older servers by their version of Java.
var timeLayouts = []string{time.RFC3339, "Jan 2, 2006 3:04:05 PM", "Jan 2, 2006, 3:04:05 PM"}

func (s storedComment) info() commentInfo {
	info := commentInfo{
		ID: s.Key.UUID, InReplyTo: s.ParentUUID, CommitID: s.RevID, PatchSet: s.Key.PatchSetID, Line: s.LineNbr,
		Message: s.Message, Author: accountInfo{ID: s.Author.ID}, Tag: s.Tag, path: s.Key.Filename,
	}
	if s.Side != 1 {
		info.Side = "PARENT"
	}
	if s.Range != nil {
		info.Range = &textRange{s.Range.StartLine, s.Range.StartChar, s.Range.EndLine, s.Range.EndChar}
	}
	for _, layout := range timeLayouts {
		if written, err := time.Parse(layout, s.WrittenOn); err == nil {
			info.Updated = written.UTC().Format(time.DateTime)
		}
	}
	return info
}

// readNotes returns a change's comments, oldest first. It passes over notes in the form that Gerrit had before JSON.
func readNotes(objects *git.Objects, tree string) ([]commentInfo, error) {
	files, err := objects.Deltas("", tree)
	if err != nil {
		return nil, err
	}
	var comments []commentInfo
	for _, file := range files {
		content, err := objects.Blob(file.New)
		if err != nil {
			return nil, err
		}
		if !bytes.HasPrefix(bytes.TrimSpace(content), []byte("{")) {
			continue
		}
		var note struct{ Comments []storedComment }
		if err := json.Unmarshal(content, &note); err != nil {
			return nil, fmt.Errorf("the note %s: %w", file.Path, err)
		}
		for _, stored := range note.Comments {
			comments = append(comments, stored.info())
		}
	}
	slices.SortStableFunc(comments, func(a, b commentInfo) int { return strings.Compare(a.Updated, b.Updated) })
	return comments, nil
}
