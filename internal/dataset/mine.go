package dataset

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/git"
	"reviewfix/internal/history"
	"reviewfix/internal/review"
	"reviewfix/internal/text"
	"reviewfix/repair"
)

// aside matches a comment that labels itself, or points to another, and says no more.
var aside = regexp.MustCompile(`(?i)^(?:[^\pL\pN]|\b(?:nit|nits|nitpick|minor|optional|ditto|idem|likewise|similarly|same|` +
	`see|also|again|and|as|too|well|here|there|above|below|before|elsewhere|everywhere|previous|earlier|other|` +
	`comments?|thing|issue|problem|applies|goes|for|this|that|these|one|line|the|my|please)\b)*$`)

// A reply tells that the request was met, unless it is put off, refused or met in another change.
var (
	saysDone = regexp.MustCompile(`(?im)(?:^|[.,;!:-] +)(?:done|fixed)\b`)
	putsOff  = regexp.MustCompile(`(?i)https?://|\b(?:follow.?up|later|` +
		`(?:next|separate|another|other|parent) (?:change|commit|CL|PR|MR))\b`)
)

// Yield is what one merged change gave.
type Yield struct {
	Records []Record `json:"records,omitempty"`
	// Skipped counts the comments that gave no record, by reason.
	Skipped map[string]int `json:"skipped,omitempty"`
	// Whole is set if whole files were asked for.
	Whole *WholeFixes `json:"whole,omitempty"`
}

// skip is the reason for which a comment gives no record.
type skip string

const fileGone skip = "file-gone"

func (s skip) Error() string { return string(s) }

// miner works on one change. It fetches and compares each version of a file once.
type miner struct {
	change history.Merged
	// whole is nil unless whole files are wanted.
	whole     *WholeFixes
	marks     map[fileVersion][]fixrange.Range
	revisions map[fileVersion]*revision
	texts     map[fileVersion]fetched
	// paths holds the files that each version changes, and added those that it lacks and the final one has.
	paths, added map[string][]string
}

type fetched struct {
	content []byte
	err     error
}

type fileVersion struct {
	version, path string
	base          bool
}

// MineChange pairs the comments that opened a change's threads with what its author then did near them.
// With wholeFiles, it also follows each fix into the change's other files.
func MineChange(ctx context.Context, project string, change history.Merged, wholeFiles bool) (Yield, error) {
	openings, err := change.Openings(ctx)
	if err != nil {
		return Yield{}, err
	}
	m := miner{
		change: change, marks: map[fileVersion][]fixrange.Range{}, revisions: map[fileVersion]*revision{}, texts: map[fileVersion]fetched{},
		paths: map[string][]string{}, added: map[string][]string{},
	}
	if wholeFiles {
		m.whole = &WholeFixes{ByID: map[string]wholeFix{}}
	}
	for i := range openings {
		if openings[i], err = m.movedBack(ctx, openings[i]); err != nil {
			return Yield{}, err
		}
		at := placeOf(openings[i])
		m.marks[at.fileVersion] = append(m.marks[at.fileVersion], at.lines)
	}
	yield := Yield{Skipped: map[string]int{}, Whole: m.whole}
	for _, opening := range openings {
		record, err := m.mine(ctx, opening, Record{
			ID: fmt.Sprintf("%s/%d/%s", project, change.Number(), opening.ID), Project: project,
			Time: opening.Created.UTC().Format(time.RFC3339),
		})
		if reason, skipped := errors.AsType[skip](err); skipped {
			yield.Skipped[string(reason)]++
			continue
		} else if err != nil {
			return Yield{}, err
		}
		yield.Records = append(yield.Records, record)
	}
	return yield, nil
}

func placeOf(opening history.Opening) place {
	file := fileVersion{version: opening.Version, path: opening.Path}
	return place{file, fixrange.Of(opening.StartLine, opening.EndLine), opening.Selection}
}

// movedBack gives an opening the lines that it had when it was written. Where those cannot be found, it has none.
func (m *miner) movedBack(ctx context.Context, opening history.Opening) (history.Opening, error) {
	if opening.MovedTo == "" || opening.MovedTo == opening.Version {
		return opening, nil
	}
	var then []byte
	later, err := m.text(ctx, fileVersion{version: opening.MovedTo, path: opening.Path})
	if err == nil {
		then, err = m.text(ctx, fileVersion{version: opening.Version, path: opening.Path})
	}
	if _, isSkipped := errors.AsType[skip](err); isSkipped {
		err = nil
	}
	last, _ := git.MapLines(later, then).Line(opening.EndLine)
	opening.StartLine, opening.EndLine = max(last-(opening.EndLine-opening.StartLine), 1), last
	return opening, err
}

func (m *miner) mine(ctx context.Context, opening history.Opening, record Record) (Record, error) {
	comment := strings.TrimSpace(strings.ReplaceAll(opening.Body, "\r\n", "\n"))
	if suggestion, isOurs := findingSuggestedIn(opening); isOurs {
		return m.mineSuggestion(ctx, suggestion, record)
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
	record.Origin, record.Comment = repair.Reviewer, comment
	record.Done = slices.ContainsFunc(opening.Replies, func(reply review.Comment) bool {
		return reply.Author.Name == m.change.Author() && saysDone.MatchString(reply.Body) && !putsOff.MatchString(reply.Body)
	})
	return m.pair(ctx, record, placeOf(opening))
}

func (m *miner) revision(ctx context.Context, version, path string) (*revision, error) {
	key := fileVersion{version: version, path: path}
	if known, found := m.revisions[key]; found {
		return known, nil
	}
	before, after, err := m.bothTexts(ctx, key)
	if errors.Is(err, fileGone) && after != nil && !slices.Contains(m.added[version], path) {
		m.added[version] = append(m.added[version], path)
	}
	if err != nil {
		return nil, err
	}
	var differences []history.Difference
	if !bytes.Equal(before, after) {
		differences = history.Differences(before, after)
	}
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
	m.revisions[key] = &revision{path: path, source: before, lines: text.NewLines(before), differences: differences, marks: m.marks[key]}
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
	known, found := m.texts[file]
	if !found {
		known.content, known.err = m.fetch(ctx, file)
	}
	if _, isSkipped := errors.AsType[skip](known.err); known.err == nil || isSkipped {
		m.texts[file] = known
	}
	return known.content, known.err
}

func (m *miner) fetch(ctx context.Context, file fileVersion) ([]byte, error) {
	fetch := m.change.Content
	if file.base {
		fetch = m.change.BaseContent
	}
	content, err := fetch(ctx, file.version, file.path)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && !file.base:
		return nil, fileGone
	case err != nil && !missing:
		return nil, err
	case len(content) > text.MaxSourceSize || !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0:
		return nil, skip("not-source")
	}
	return bytes.ReplaceAll(bytes.TrimPrefix(content, []byte(text.ByteOrderMark)), []byte("\r\n"), []byte("\n")), nil
}
