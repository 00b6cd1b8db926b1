package dataset

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"reviewfix/internal/history"
	"reviewfix/internal/review"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// aside matches a comment that labels itself, or points to another, and says no more.
var aside = regexp.MustCompile(`(?i)^(?:[^\pL\pN]|\b(?:nit|nits|nitpick|minor|optional|ditto|idem|likewise|similarly|same|see|also|again|and|as|too|well|` +
	`here|there|above|below|before|elsewhere|everywhere|previous|earlier|other|comments?|thing|issue|problem|applies|goes|for|this|that|these|one|line|the|my|please)\b)*$`)

// Yield is what one merged change gave.
type Yield struct {
	Records []Record `json:"records,omitempty"`
	// Skipped counts the comments that gave no record, by reason.
	Skipped map[string]int `json:"skipped,omitempty"`
}

// skip is the reason for which a comment gives no record.
type skip string

func (s skip) Error() string { return string(s) }

// miner works on one change. It fetches and compares each version of a file once.
type miner struct {
	change    history.Merged
	revisions map[fileVersion]*revision
	texts     map[fileVersion][]byte
}

type fileVersion struct {
	version, path string
	base          bool
}

// MineChange pairs the comments that opened a change's threads with what its author then did near them.
func MineChange(ctx context.Context, project string, change history.Merged) (Yield, error) {
	openings, err := change.Openings(ctx)
	if err != nil {
		return Yield{}, err
	}
	m := miner{change, map[fileVersion]*revision{}, map[fileVersion][]byte{}}
	yield := Yield{Skipped: map[string]int{}}
	for _, opening := range openings {
		record, err := m.mine(ctx, opening)
		if reason, skipped := errors.AsType[skip](err); skipped {
			yield.Skipped[string(reason)]++
			continue
		} else if err != nil {
			return Yield{}, err
		}
		record.ID, record.Project = fmt.Sprintf("%s/%d/%s", project, change.Number(), opening.ID), project
		yield.Records = append(yield.Records, record)
	}
	return yield, nil
}

func (m *miner) mine(ctx context.Context, opening history.Opening) (Record, error) {
	comment := strings.TrimSpace(strings.ReplaceAll(opening.Body, "\r\n", "\n"))
	if suggestion, isOurs := findingSuggestedIn(opening); isOurs {
		return m.mineSuggestion(ctx, opening, suggestion)
	}
	switch {
	case opening.Author.Bot || review.HasFingerprint(comment):
		return Record{}, skip("bot")
	case opening.Author.Name != "" && opening.Author.Name == m.change.Author():
		return Record{}, skip("own-comment")
	case text.HasSuggestion(comment):
		return Record{}, skip("has-suggestion")
	case review.IsNoise(comment) || !strings.Contains(comment, "`") && aside.MatchString(comment):
		return Record{}, skip("noise")
	case LanguageOf(opening.Path) == "":
		return Record{}, skip("not-source")
	case opening.Version == m.change.Final():
		return Record{}, skip("no-change")
	}
	revision, err := m.revision(ctx, opening.Version, opening.Path)
	if err != nil {
		return Record{}, err
	}
	record, err := revision.pair(opening.StartLine, opening.EndLine)
	record.Origin, record.Comment, record.Time = repair.Reviewer, comment, opening.Created.UTC().Format(time.RFC3339)
	return record, err
}

func (m *miner) revision(ctx context.Context, version, path string) (*revision, error) {
	key := fileVersion{version: version, path: path}
	if known, found := m.revisions[key]; found {
		return known, nil
	}
	before, after, err := m.bothTexts(ctx, key)
	if err != nil {
		return nil, err
	}
	differences := history.Differences(before, after)
	if len(differences) > 0 {
		switch oldBase, newBase, err := m.bothTexts(ctx, fileVersion{version, path, true}); {
		case errors.Is(err, history.ErrNoBase):
			history.MarkMaybeUpstream(differences, after, newBase)
		case err != nil:
			return nil, err
		default:
			history.MarkUpstream(differences, before, oldBase, newBase)
		}
	}
	m.revisions[key] = newRevision(path, before, differences)
	return m.revisions[key], nil
}

// bothTexts returns a file as of a version, and as of the final one.
func (m *miner) bothTexts(ctx context.Context, file fileVersion) (then, final []byte, err error) {
	if final, err = m.text(ctx, fileVersion{m.change.Final(), file.path, file.base}); err == nil {
		then, err = m.text(ctx, file)
	}
	return then, final, err
}

func (m *miner) text(ctx context.Context, file fileVersion) ([]byte, error) {
	if known, found := m.texts[file]; found {
		return known, nil
	}
	fetch := m.change.Content
	if file.base {
		fetch = m.change.BaseContent
	}
	content, err := fetch(ctx, file.version, file.path)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && !file.base:
		return nil, skip("file-gone")
	case err != nil && !missing:
		return nil, err
	case len(content) > text.MaxSourceSize || !utf8.Valid(content) || strings.ContainsRune(string(content), 0):
		return nil, skip("not-source")
	}
	m.texts[file] = []byte(strings.ReplaceAll(strings.TrimPrefix(string(content), text.ByteOrderMark), "\r\n", "\n"))
	return m.texts[file], nil
}
