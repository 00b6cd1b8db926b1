package dataset

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"reviewfix/internal/fixrange"
	"reviewfix/internal/history"
	"reviewfix/internal/outline"
	"reviewfix/internal/text"
)

// study is what the author did to the names of a file.
type study struct {
	// The file as the reviewer saw it, and with all of the author's differences.
	before, after side
	hunks         []*hunk
}

// side is one version of a file.
type side struct {
	lines   []outline.Line
	members []*outline.Item
	// uses counts each name in the code, apart from the imports.
	uses     map[string]int
	isImport []bool
}

// hunk is one of the author's differences.
type hunk struct {
	history.Difference
	file     *revision
	old, new []outline.Line
	// names and words hold how many more of each the hunk leaves: in its code, and in all of its text.
	names, words map[string]int
	// declares lists the members that it adds or removes, or whose parameters it changes.
	declares []string
	// reshapes lists the functions that it calls or declares with something else in the brackets.
	reshapes []string
	isImport bool
}

var keywords = strings.Fields("abstract bool boolean break byte case catch char class const continue def default defer do double else " +
	"elif err error extends false finally float func go implements instanceof int interface len long map nil ok protected range " +
	"string struct super switch synchronized throw throws true try type var volatile while False None True Override String")

func isName(token string) bool {
	isWord := unicode.IsLetter(rune(token[0])) || token[0] == '_'
	return isWord && len(outline.Names([]string{token})) > 0 && !slices.Contains(keywords, token)
}

func namesIn(lines []outline.Line) (names []string) {
	for _, line := range lines {
		names = append(names, slices.DeleteFunc(line.Tokens(), func(token string) bool { return !isName(token) })...)
	}
	return names
}

// balance counts how many more of each word there are afterwards. It leaves out those with as many as before.
func balance(before, after []string) map[string]int {
	counts := map[string]int{}
	for step, words := range map[int][]string{-1: before, 1: after} {
		for _, word := range words {
			if counts[word] += step; counts[word] == 0 {
				delete(counts, word)
			}
		}
	}
	return counts
}

func newSide(path string, source []byte) side {
	dialect, texts := outline.DialectOf(path), text.NewLines(source)
	s := side{lines: dialect.Lines(texts.Slice(1, texts.Count())), uses: map[string]int{}, isImport: make([]bool, texts.Count())}
	for item := range outline.Members(dialect.Items(s.lines)) {
		if item.Kind >= outline.Value && item.Name != "" && isName(item.Name) {
			s.members = append(s.members, item)
		}
		for i := item.Head; item.Kind == outline.Import && i < item.End; i++ {
			s.isImport[i] = true
		}
	}
	for i, line := range s.lines {
		for _, token := range line.Tokens() {
			if !s.isImport[i] {
				s.uses[token]++
			}
		}
	}
	return s
}

// declaredIn lists the members whose header lies among some lines.
func (s side) declaredIn(lines fixrange.Range) (names []string) {
	for _, member := range s.members {
		if lines.Size() > 0 && lines.Overlaps(fixrange.Of(member.Head+1, member.Body)) {
			names = append(names, member.Name)
		}
	}
	return names
}

func (s side) has(name string) bool {
	return slices.ContainsFunc(s.members, func(member *outline.Item) bool { return member.Name == name })
}

func (s side) onlyImports(lines fixrange.Range) bool {
	for i := lines.First - 1; i < lines.Last; i++ {
		if !s.isImport[i] && !s.lines[i].Blank() {
			return false
		}
	}
	return true
}

// argumentsIn returns what stands in the brackets after each name, as far as the lines reach.
func argumentsIn(lines []outline.Line) map[string]string {
	var tokens []string
	for _, line := range lines {
		tokens = append(tokens, line.Tokens()...)
	}
	arguments, depth := map[string]string{}, map[string]int{"(": 1, ")": -1}
	for i := 1; i < len(tokens); i++ {
		if tokens[i] != "(" || !isName(tokens[i-1]) {
			continue
		}
		end := i + 1
		for open := 1; open > 0 && end < len(tokens); end++ {
			open += depth[tokens[end]]
		}
		arguments[tokens[i-1]] += strings.Join(tokens[i:end], " ")
	}
	return arguments
}

func (r *revision) study() *study {
	if r.studied != nil {
		return r.studied
	}
	own := slices.DeleteFunc(slices.Clone(r.differences), func(d history.Difference) bool { return d.Upstream })
	s := &study{before: newSide(r.path, r.source), after: newSide(r.path, []byte(applied(r.lines, own, allOf(r.lines))))}
	shift := 0
	for _, d := range own {
		s.hunks = append(s.hunks, s.newHunk(r, d, fixrange.Of(d.Line+shift, d.Line+shift+len(d.New)-1)))
		shift += len(d.New) - len(d.Old)
	}
	r.studied = s
	return s
}

func (s *study) newHunk(file *revision, d history.Difference, to fixrange.Range) *hunk {
	from := fixrange.Of(d.Line, d.End()-1)
	h := &hunk{Difference: d, file: file, old: s.before.lines[from.First-1 : from.Last], new: s.after.lines[to.First-1 : to.Last]}
	h.names = balance(namesIn(h.old), namesIn(h.new))
	h.words = balance(outline.Words(strings.Join(d.Old, "\n")), outline.Words(strings.Join(d.New, "\n")))
	h.isImport = len(h.words) > 0 && s.before.onlyImports(from) && s.after.onlyImports(to)
	now := argumentsIn(h.new)
	for name, then := range argumentsIn(h.old) {
		if now[name] != "" && now[name] != then {
			h.reshapes = append(h.reshapes, name)
		}
	}
	h.declares = slices.DeleteFunc(append(s.before.declaredIn(from), s.after.declaredIn(to)...), func(name string) bool {
		return s.before.has(name) == s.after.has(name) && !slices.Contains(h.reshapes, name)
	})
	return h
}

// isGone reports whether the hunk drops a name that the author did away with in all of the file.
func (h *hunk) isGone(name string) bool {
	return h.words[name] < 0 && h.file.study().after.uses[name] == 0
}

// isFresh reports whether the hunk brings a name that is new to the file.
func (h *hunk) isFresh(name string) bool {
	return h.words[name] > 0 && h.file.study().before.uses[name] == 0
}

// importedName matches the name that a line of imports gives: Go's alias, or the last word before a version.
var importedName = regexp.MustCompile(`^\s*(?:import\s+)?(\w+)\s+"|(\w+)(?:[/.]v\d+)?\W*$`)

func nameImportedBy(line string) string {
	line, _, _ = strings.Cut(line, "//")
	match := append(importedName.FindStringSubmatch(strings.TrimPrefix(line, "import ")), "", "", "")
	return match[1] + match[2]
}

// importsFor returns those of a hunk's imports that a fix needs or leaves unused, given what it does to names.
// One hunk often holds the imports of several fixes.
func (h *hunk) importsFor(names map[string]int) (part history.Difference, isNeeded bool) {
	uses := h.file.study().before.uses
	kept := slices.DeleteFunc(slices.Clone(h.Old), func(line string) bool {
		name := nameImportedBy(line)
		return names[name] < 0 && uses[name]+names[name] <= 0
	})
	added := slices.DeleteFunc(slices.Clone(h.New), func(line string) bool {
		name := nameImportedBy(line)
		return names[name] <= 0 || uses[name] > 0 || slices.Contains(h.Old, line)
	})
	part = history.Difference{Line: h.Line, Old: h.Old, New: slices.Concat(kept, added)}
	if len(added) > 0 {
		slices.Sort(part.New)
	}
	if len(balance(strings.Fields(strings.Join(part.New, " ")), strings.Fields(strings.Join(h.New, " ")))) == 0 {
		part = h.Difference // It is all of them, so the author's order and blank lines come too.
	}
	return part, len(kept) < len(h.Old) || len(added) > 0
}
