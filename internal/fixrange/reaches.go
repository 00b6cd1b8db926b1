package fixrange

import (
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/outline"
	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Reaches describes the ranges that a fix may take, by the number of lines that they add above and below the marked ones.
type Reaches struct {
	Marked Range
	// Up and Down hold the features of each reach, from 0, and Both those of each pair.
	Up, Down [][]string
	Both     [][][]string
}

// Range is the lines of a pair of reaches.
func (r Reaches) Range(up, down int) Range { return Range{r.Marked.First - up, r.Marked.Last + down} }

// ReachesOf describes a defect for the fitting of a Model.
func ReachesOf(defect repair.Defect, source []byte) Reaches {
	excerpt, _ := NewExcerpt(defect, workspace.Alone(defect.Path, source))
	return excerpt.reaches(defect)
}

type cue struct {
	name    string
	pattern *regexp.Regexp
}

func cues(namesAndPatterns ...string) (all []cue) {
	for pair := range slices.Chunk(namesAndPatterns, 2) {
		all = append(all, cue{pair[0], regexp.MustCompile(pair[1])})
	}
	return all
}

func matching(cues []cue, text string) (names []string) {
	for _, cue := range cues {
		if cue.pattern.MatchString(text) {
			names = append(names, cue.name)
		}
	}
	return names
}

// What a comment, in lower case, asks for.
var intents = cues(
	"rename", `renam|\bnam(e|ed|ing)\b|call (it|this)|\bs/|typo|camel`,
	"remove", `remov|delet|drop|unnecessary|redundant|unused|need|necessary|get rid`,
	"simplify", `simpl|inline|\bjust\b|one.?line|combin|merg|directly|ternary|lambda|stream`,
	"extract", `extract|variable|reuse|twice|duplicat|\bmove`,
	"several", `\b(these|those|both|all|also|same|too|everywhere|lines|other)\b`,
	"above", `above|before|earlier|previous`,
	"below", `below|after|next|following`,
	"modifier", `\b(final|private|public|protected|static|package|visib\w+|synchronized)\b`,
	"errors", `\btry|catch|exception|throw|finally|close`,
	"check", `null|check|\bif\b|else|condition`,
	"wording", `messag|\blog|spell|string|text`,
	"type", `\btype|return|param|argument`,
	"prose", `comment|doc|sentence|\bword|phras|explain|clarif|mention|todo`,
	"layout", `indent|wrap|align|format|space|blank|too (long|wide)|long line|braces?\b`,
	"question", `\b(why|what|how)\b`,
	"code", "[;{]\\s*$|```",
)

// What a line of code is.
var shapes = cues(
	"closer", `^\s*[})\];]+\s*$`,
	"annotation", `^\s*@`,
	"branch", `^[\s}]*(if|else|elif|switch|case)\b`,
	"loop", `^\s*(for|while|do)\b`,
	"handler", `^[\s}]*(try|catch|except|finally)\b`,
	"exit", `^\s*(return|throw|raise)\b`,
	"assignment", `^[^("]*\w :?= `,
	"continued", `^\s*[.+&|?:]`,
	"opener", `[{(\[:]\s*$`,
	"unfinished", `[,+&|\\]\s*$`,
)

// surroundings is what the features of a line are measured against.
type surroundings struct {
	*Excerpt
	code []outline.Line // The shown lines.
	// The words of the comment, those of the marked lines, and the names that the marked lines define.
	mentioned, markedWords, defined []string
	// structure names the lines at which the function, and the statements around the marked lines, start and end.
	structure map[int][]string
}

func (e *Excerpt) reaches(defect repair.Defect) Reaches {
	s := surroundings{Excerpt: e, code: outline.DialectOf(defect.Path).Lines(e.Text(e.Shown)), structure: e.structure()}
	comment := strings.Join(Said(defect), "\n")
	s.mentioned = outline.Names(outline.Words(comment))
	own := []string{}
	for number := e.Marked.First; number <= e.Marked.Last; number++ {
		s.markedWords, s.defined = append(s.markedWords, outline.Names(s.at(number).Words)...), append(s.defined, s.definedOn(number)...)
	}
	for _, trait := range s.shapeOf(e.Marked.First) {
		own = append(own, "on-"+trait)
	}
	if e.Marked.Size() > 1 {
		own = append(own, "on-several")
	} else if defect.End > defect.Start && defect.End-defect.Start < len(strings.TrimSpace(s.at(e.Marked.First).Text)) {
		own = append(own, "on-selection")
	}
	if outline.Shared(s.mentioned, s.defined) > 0 {
		own = append(own, "mentions-defined")
	} else if outline.Shared(s.mentioned, s.markedWords) > 0 {
		own = append(own, "mentions-marked")
	}
	context := slices.Concat(own, matching(intents, strings.ToLower(comment)),
		[]string{fmt.Sprint("words-", bits.Len(uint(len(comment)/48)))})

	reaches := Reaches{
		Marked: e.Marked,
		Up:     s.side("up", e.Marked.First, -1, min(e.Marked.First-e.Shown.First, reach), context),
		Down:   s.side("down", e.Marked.Last, 1, min(e.Shown.Last-e.Marked.Last, reach), context),
	}
	for up := range reaches.Up {
		reaches.Both = append(reaches.Both, make([][]string, len(reaches.Down)))
		for down := range reaches.Down {
			reaches.Both[up][down] = s.spanTraits(reaches.Range(up, down), context)
		}
	}
	return reaches
}

func (s surroundings) at(number int) outline.Line { return s.code[number-s.Shown.First] }

// side lists the features of each reach in one direction: the traits of the line at which it ends.
func (s surroundings) side(name string, from, step, count int, context []string) [][]string {
	features := make([][]string, count+1)
	for _, each := range append(context, "any") {
		features[0] = append(features[0], name+" none "+each)
	}
	if slices.Contains(s.blockTraits(from, from, step), "block-end") {
		features[0] = append(features[0], name+" none at-block-end")
	}
	seen := map[string]bool{}
	for distance := count; distance > 0; distance-- {
		number := from + step*distance
		traits, links := append(s.shapeOf(number), s.blockTraits(from, number, step)...), s.linksOf(number)
		for _, link := range links {
			if traits = append(traits, link); !seen[link] {
				traits, seen[link] = append(traits, "farthest-"+link), true
			}
		}
		for _, trait := range append(traits, fmt.Sprint("distance-", bits.Len(uint(distance)))) {
			features[distance] = append(features[distance], name+" "+trait)
			if !crossed.MatchString(trait) {
				continue
			}
			for _, each := range context {
				features[distance] = append(features[distance], name+" "+trait+" "+each)
			}
		}
	}
	return features
}

// crossed are the traits whose weight depends on the comment and on the marked line.
var crossed = regexp.MustCompile(`^(farthest-(uses|twin|mentioned)|defines|distance-1|signature|statement-|outer-|body-end|block-|remark)`)

func (s surroundings) shapeOf(number int) []string {
	line := s.at(number)
	switch {
	case line.Blank():
		return []string{"blank"}
	case s.isProse(number) && strings.HasSuffix(strings.TrimSpace(line.Text), "."):
		return []string{"remark", "full-stop"}
	case s.isProse(number):
		return []string{"remark"}
	}
	return append(matching(shapes, line.Text), s.structure[number]...)
}

func (s surroundings) isProse(number int) bool {
	return s.at(number).IsRemark() || s.at(number).InString
}

// blockTraits tell whether a line is in the marked line's block, or ends it. A block is a paragraph of prose or of code.
func (s surroundings) blockTraits(from, number, step int) []string {
	continues := func(line int) bool {
		return s.Shown.Holds(Range{line, line}) && !s.at(line).Blank() && s.isProse(line) == s.isProse(from)
	}
	for line := number; line != from; line -= step {
		if !continues(line) {
			return nil
		}
	}
	if continues(number + step) {
		return []string{"block-inside"}
	}
	return []string{"block-end"}
}

// linksOf tells what ties a line to the comment and to the marked lines.
func (s surroundings) linksOf(number int) (links []string) {
	words := outline.Names(s.at(number).Words)
	elsewhere := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(s.markedWords, word) })
	both := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !slices.Contains(s.markedWords, word) })
	for _, link := range []struct {
		name  string
		holds bool
	}{
		{"mentioned", outline.Shared(elsewhere, s.mentioned) > 0},
		{"mentioned-twice", outline.Shared(elsewhere, s.mentioned) > 1},
		{"twin-mentioned", outline.Shared(both, s.mentioned) > 0},
		{"twin", outline.Resembles(words, s.markedWords)},
		{"related", len(both) > 0},
		{"uses", outline.Shared(words, s.defined) > 0},
		{"uses-mentioned", slices.ContainsFunc(s.defined,
			func(name string) bool { return slices.Contains(words, name) && slices.Contains(s.mentioned, name) })},
		{"defines", outline.Shared(s.definedOn(number), s.markedWords) > 0},
		{"only-for-marked", slices.ContainsFunc(s.definedOn(number), func(name string) bool { return s.onlyUsedInMarked(name, number) })},
	} {
		if link.holds {
			links = append(links, link.name)
		}
	}
	return links
}

func (s surroundings) onlyUsedInMarked(name string, definedOn int) bool {
	for number := s.Shown.First; number <= s.Shown.Last; number++ {
		if number != definedOn && !s.Marked.Holds(Range{number, number}) && slices.Contains(s.at(number).Words, name) {
			return false
		}
	}
	return slices.Contains(s.markedWords, name)
}

// definedOn returns the names that a line assigns or, in a signature, takes as parameters.
func (s surroundings) definedOn(number int) (defined []string) {
	followers := []string{"=", ":=", ":"}
	if slices.Contains(s.structure[number], "signature") || strings.Contains(s.at(number).Code, "catch\x00") {
		followers = []string{",", ")"}
	}
	tokens := strings.Split(s.at(number).Code, "\x00")
	for i := 1; i < len(tokens); i++ {
		if slices.Contains(followers, tokens[i]) && outline.IsWord(tokens[i-1]) {
			defined = append(defined, tokens[i-1])
		}
	}
	return defined
}

func (s surroundings) spanTraits(span Range, context []string) (traits []string) {
	if span == s.Marked {
		for _, each := range context {
			traits = append(traits, "marked-only "+each)
		}
		return append(traits, "marked-only")
	}
	if span.First < s.Marked.First && span.Last > s.Marked.Last {
		traits = append(traits, "both-sides")
	}
	if outline.Balance(s.code[span.First-s.Shown.First:][:span.Size()]) == 0 {
		traits = append(traits, "balanced")
	}
	for _, level := range []string{"statement", "outer", "body"} {
		if slices.Contains(s.structure[span.First], level+"-start") && slices.Contains(s.structure[span.Last], level+"-end") {
			traits = append(traits, "whole-"+level)
		}
	}
	return traits
}

func (e *Excerpt) structure() map[int][]string {
	structure := map[int][]string{}
	if e.tree == nil {
		return structure
	}
	add := func(name string, lines Range) {
		structure[lines.First] = append(structure[lines.First], name+"-start")
		structure[lines.Last] = append(structure[lines.Last], name+"-end")
	}
	if body := e.function.Child("body"); body != nil || e.function.Is("FuncDecl") {
		signature := e.function.StartLine()
		if name := e.function.Child("name"); name != nil {
			signature = name.StartLine()
		}
		structure[signature] = []string{"signature"}
		if body == nil {
			body = e.function.ChildOfKind("BlockStmt")
		}
		if statements := body.NamedChildren(); len(statements) > 0 {
			add("body", linesOf(statements[0]).Union(linesOf(statements[len(statements)-1])))
		}
	}
	start := e.lines.End(e.Marked.First) - len(strings.TrimLeft(e.lines.Text(e.Marked.First), " \t}"))
	levels := []string{"statement", "outer"}
	for node := e.tree.Root.Covering(start, start); node != nil && node != e.function && len(levels) > 0; node = node.Parent {
		if isStatement(node) {
			add(levels[0], linesOf(node))
			levels = levels[1:]
		}
	}
	return structure
}

func isStatement(node *syntax.Node) bool {
	return node.Parent.Is("block", "constructor_body", "class_body", "switch_block_statement_group", "module", "BlockStmt",
		"CaseClause") && node.Named
}
