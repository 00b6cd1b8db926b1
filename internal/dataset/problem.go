package dataset

import (
	"errors"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
	"reviewfix/internal/text"
	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Problem is a record in the terms of an engine, which expects a whole file.
type Problem struct {
	// Request has Before as its source, inside a class or a package if that makes a bare function parse.
	// A fragment that parses in no way stands as it is.
	Request repair.Request
	// Fixed is Request.Source after the known fix.
	Fixed []byte
	// Others are the other files that Request.Files has.
	Others []File
	frame  frame
	// unended is set if the frame had to end the last line of Before.
	unended bool
}

// frame is the whole lines that are put around a fragment.
type frame struct{ head, tail string }

var frames = map[syntax.Language]frame{
	syntax.Java:   {"class " + syntax.FragmentClass + " {\n", "}\n"},
	syntax.Python: {"class " + syntax.FragmentClass + ":\n", ""},
	syntax.Go:     {"package fragment\n", ""},
}

func (f frame) around(code string) []byte {
	if f.tail != "" && !strings.HasSuffix(code, "\n") {
		code += "\n"
	}
	return []byte(f.head + code + f.tail)
}

// isMember reports whether the grammar took a member of a Java class for a part of a file.
func isMember(n *syntax.Node) bool {
	if n.Is("local_variable_declaration") {
		return n.ChildOfKind("modifiers").ChildOfKind("public", "protected", "private", "static") != nil
	}
	return n.Is("method_declaration")
}

func frameFor(language syntax.Language, code string) frame {
	bare, err := syntax.Parse(language, []byte(code))
	if err != nil || len(bare.Errors) == 0 && !slices.ContainsFunc(bare.Root.Children, isMember) {
		return frame{}
	}
	if framed, err := syntax.Parse(language, frames[language].around(code)); err != nil || len(framed.Errors) > 0 {
		return frame{}
	}
	return frames[language]
}

// Problem poses the record to an engine.
func (r Record) Problem() Problem {
	var frame frame
	if !r.WholeFile {
		frame = frameFor(syntax.Language(r.Language), r.Before)
	}
	source := frame.around(r.Before)
	lines, shift := text.NewLines(source), strings.Count(frame.head, "\n")
	first, last := r.StartLine+shift, r.EndLine+shift
	defect := repair.Defect{
		Origin: r.Origin, Message: r.Comment, Path: r.File(), Tool: r.Tool, Rule: r.Rule,
		StartLine: first, EndLine: last, Start: lines.Start(first), End: lines.End(last), Code: lines.Text(first),
	}
	if r.StartColumn > 0 {
		defect.Start = lines.Offset(first, r.StartColumn, text.CodePoints)
		defect.End = defect.Start
	}
	if r.EndColumn > 0 {
		defect.End = max(defect.Start, lines.Offset(last, r.EndColumn, text.CodePoints))
	}
	unended := frame.tail != "" && !strings.HasSuffix(r.Before, "\n")
	sources := map[string][]byte{defect.Path: source}
	for _, other := range r.Others {
		sources[other.Path] = []byte(other.Before)
	}
	request := repair.Request{Defect: defect, Source: source, Files: workspace.InMemory(sources)}
	return Problem{request, frame.around(r.After), r.Others, frame, unended}
}

// Request is Problem().Request.
func (r Record) Request() repair.Request { return r.Problem().Request }

// Shift is what to add to a line of the record to get that of Request.Source.
func (p Problem) Shift() int { return strings.Count(p.frame.head, "\n") }

// Answers gives what a candidate makes of each of the record's Files.
func (p Problem) Answers(candidate repair.Candidate) ([]string, error) {
	own, err := p.Answer(candidate)
	texts := []string{own}
	for _, other := range p.Others {
		edited, failure := repair.Apply([]byte(other.Before), candidate.Elsewhere[other.Path])
		texts, err = append(texts, string(edited)), errors.Join(err, failure)
	}
	return texts, err
}

// Answer gives what a candidate makes of the record's code, in the form of After.
func (p Problem) Answer(candidate repair.Candidate) (string, error) {
	edited, err := repair.Apply(p.Request.Source, candidate.Edits)
	if err != nil {
		return "", err
	}
	code, hasHead := strings.CutPrefix(string(edited), p.frame.head)
	code, hasTail := strings.CutSuffix(code, p.frame.tail)
	if !hasHead || !hasTail {
		return "", errors.New("the edits reach outside the record's code")
	}
	if p.unended {
		code = strings.TrimSuffix(code, "\n")
	}
	return code, nil
}
