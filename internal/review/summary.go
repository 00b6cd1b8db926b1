package review

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reviewfix/internal/text"
)

// mostEntries is how many suggestions the summary shows. The rest are counted.
const mostEntries = 50

// entry is one suggestion in the summary. Its mark lets a later run keep it without knowing its defect.
type entry struct {
	path string
	keys []string
	text string
}

const endMark = "<!-- end -->"

var (
	entryMark = regexp.MustCompile(`(?m)^<!-- entry (\S+)((?: \S+)*) -->$`)
	moreLine  = regexp.MustCompile(`(?m)^There is no room for (\d+) more`)
)

func (e entry) String() string {
	return "<!-- entry " + strings.Join(append([]string{url.QueryEscape(e.path)}, e.keys...), " ") + " -->\n\n" + e.text
}

func entryFor(o offer, traits Traits) entry {
	place := fmt.Sprintf("**%s, line %d**", codeSpan(o.path()), o.Hunks[0].StartLine)
	change := diff(o.hunks())
	if len(change) > traits.MaxBody/2 {
		change = "The change is too large to show. `reviewfix fix` prints it."
	}
	return entry{o.path(), o.keys(), paragraphs(place, o.headline(nil), change, o.caveats())}
}

// readSummary undoes summary.body.
func readSummary(body string) (s summary) {
	ending, _ := readFingerprint(body)
	body, rest, _ := strings.Cut(strings.ReplaceAll(body, "\r\n", "\n"), "\n"+endMark)
	texts := entryMark.Split(body, -1)
	for i, mark := range entryMark.FindAllStringSubmatch(body, -1) {
		if path, err := url.QueryUnescape(mark[1]); err == nil {
			s.entries = append(s.entries, entry{path, strings.Fields(mark[2]), strings.TrimSpace(texts[i+1])})
		}
	}
	if match := moreLine.FindStringSubmatch(rest); match != nil {
		s.more, _ = strconv.Atoi(match[1])
	}
	listed := s.keys()
	s.declined = slices.DeleteFunc(ending.keys, func(key string) bool { return slices.Contains(listed, key) })
	return s
}

// summary is the content of the one comment on the change as a whole.
type summary struct {
	entries []entry
	// more counts the suggestions that there is no room for.
	more int
	// declined holds the keys of threads that got no fix. They ride along unseen, so that they are not asked about again.
	declined []string
}

// keys are those of the entries, sorted.
func (s summary) keys() (keys []string) {
	for _, entry := range s.entries {
		keys = append(keys, entry.keys...)
	}
	slices.Sort(keys)
	return keys
}

// fit drops the last entries until the comment is small enough.
func (s summary) fit(name string, traits Traits) summary {
	for len(s.body(name, traits)) > traits.MaxBody && len(s.entries)+len(s.declined) > 0 {
		if len(s.entries) == 0 {
			s.declined = nil
			break
		}
		s.entries, s.more = s.entries[:len(s.entries)-1], s.more+1
	}
	return s
}

func (s summary) body(name string, traits Traits) string {
	title := "**reviewfix**"
	if name != DefaultName {
		title += " (" + codeSpan(name) + ")"
	}
	mark := fingerprint{name: name, keys: slices.Clone(s.declined)}
	count := len(s.entries) + s.more
	if count == 0 {
		return paragraphs(title+" has nothing more to suggest here.", mark.String())
	}
	parts := []string{fmt.Sprintf("%s has %s without a thread. To apply one, edit the file or run `reviewfix fix --write`.", title, text.Count(count, "suggestion"))}
	fold := traits.HTML && len(s.entries) > 3
	if fold {
		parts = append(parts, "<details><summary>Show the changes</summary>")
	}
	for _, entry := range s.entries {
		parts, mark.keys = append(parts, entry.String()), append(mark.keys, entry.keys...)
	}
	parts = append(parts, endMark)
	if fold {
		parts = append(parts, "</details>")
	}
	if s.more > 0 {
		parts = append(parts, fmt.Sprintf("There is no room for %d more. `reviewfix fix` prints them all.", s.more))
	}
	return paragraphs(append(parts, mark.String())...)
}
