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

func (s style) entry(o offer) entry {
	main := o.main()
	keys, engines := o.keys()
	title, change := "**"+PlaceWords(main.Path, main.StartLine)+"**", Fenced("diff", diffLines(main.Path, o.hunks()))
	if len(change) > s.MaxBody/2 {
		return entry{main.Path, keys, paragraphs(title, o.headline(nil), "The change is too large to show. `reviewfix fix` prints it.")}
	}
	shown := paragraphs(title, o.headline(nil), change, o.caveats())
	return entry{main.Path, keys, withRecord(shown, s.head, main.Path, main.StartLine, main.EndLine, engines)}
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

// without drops an entry. The threads that it answered stay answered.
func (s summary) without(gone entry) summary {
	s.entries = slices.DeleteFunc(s.entries, func(e entry) bool { return e.text == gone.text })
	s.declined = append(s.declined, slices.DeleteFunc(slices.Clone(gone.keys), func(key string) bool { return !isThreadKey(key) })...)
	return s
}

// fit drops the last entries until the comment is small enough.
func (s summary) fit(style style) summary {
	for len(s.body(style)) > style.MaxBody && len(s.entries)+len(s.declined) > 0 {
		if len(s.entries) == 0 {
			s.declined = nil
			break
		}
		s.entries, s.more = s.entries[:len(s.entries)-1], s.more+1
	}
	return s
}

func (s summary) body(style style) string {
	title := "**reviewfix**"
	if style.job != DefaultName {
		title += " (" + codeSpan(style.job) + ")"
	}
	mark := fingerprint{name: style.job, keys: slices.Clone(s.declined)}
	count := len(s.entries) + s.more
	if count == 0 {
		return paragraphs(title+" has nothing more to suggest here.", mark.String())
	}
	how := "run " + style.inClone + " in a clone"
	if style.commits {
		how = "comment `/reviewfix apply`, or " + how
	}
	parts := []string{fmt.Sprintf("%s has %s without a thread. To apply all open fixes, %s.", title, text.Count(count, "suggestion"), how)}
	fold := style.HTML && len(s.entries) > 3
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
