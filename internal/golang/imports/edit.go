package imports

import (
	"go/ast"
	"go/parser"
	"slices"
	"strings"

	"reviewfix/repair"
)

// change lists the imports that have to come and to go.
type change struct{ add, remove []imported }

// make edits a draft's imports one at a time, as each edit depends on the layout that the last one left.
func (c change) make(d draft) (draft, error) {
	for i, one := range slices.Concat(c.add, c.remove) {
		head, err := parse(d.text, parser.ImportsOnly)
		if err != nil {
			return d, repair.SyntaxError.Because("the imports are not valid Go")
		}
		if len(head.tree.Imports) == 1 && len(c.add) == 1 && len(c.remove) == 1 {
			only := head.tree.Imports[0]
			return d.then(repair.Edit{Start: head.offset(only.Pos()), End: head.offset(only.End()), Text: c.add[0].String()}), nil
		}
		edit := head.addition
		if i >= len(c.add) {
			edit = head.removal
		}
		made, isPossible := edit(one)
		if !isPossible {
			return d, repair.WouldBreak.Because("the imports share their lines, so that " + one.String() + " cannot come or go")
		}
		d = d.then(made)
	}
	return d, nil
}

// removal deletes the lines of an import, and a blank line that gofmt would then remove.
func (o *outline) removal(unused imported) (edit repair.Edit, isPossible bool) {
	at := slices.IndexFunc(o.tree.Imports, func(spec *ast.ImportSpec) bool { return importOf(spec) == unused })
	if at < 0 {
		return edit, false
	}
	var node ast.Node = o.tree.Imports[at]
	if declaration := o.declarationOf(o.tree.Imports[at]); len(declaration.Specs) == 1 {
		node = declaration
	}
	first, last := o.line(node.Pos()), o.line(node.End())
	if o.isBlank(last+1) && (o.isBlank(first-1) || strings.HasSuffix(strings.TrimSpace(o.lines.Text(first-1)), "(")) {
		last++
	} else if o.isBlank(first-1) && strings.TrimSpace(o.lines.Text(last+1)) == ")" {
		first--
	}
	return repair.Edit{Start: o.lines.Start(first), End: o.lines.Start(last + 1)}, o.ownsItsLines(node)
}

// addition puts an import in order into the group of its nearest kin, or else into a group of its own.
func (o *outline) addition(wanted imported) (edit repair.Edit, isPossible bool) {
	// The comment above the import of C is its source code, and must stay there.
	specs := slices.DeleteFunc(slices.Clone(o.tree.Imports), func(spec *ast.ImportSpec) bool { return importOf(spec).path == "C" })
	if len(specs) == 0 {
		return o.above(o.line(o.tree.Name.End())+1, "\nimport "+wanted.String()+"\n"), true
	}
	kin := slices.MaxFunc(specs, func(a, b *ast.ImportSpec) int { return kinship(wanted, importOf(a)) - kinship(wanted, importOf(b)) })
	isOwnGroup := kinship(wanted, importOf(kin)) == 0
	if isOwnGroup && !wanted.isStandard() {
		kin = specs[len(specs)-1]
	}
	neighbour, isAbove, gap := kin, wanted.isStandard(), "\n"
	if !isOwnGroup {
		neighbour, gap = neighbourIn(o.groupOf(kin), wanted), ""
		isAbove = wanted.path < importOf(neighbour).path
	}
	declaration := o.declarationOf(neighbour)
	if !declaration.Lparen.IsValid() {
		return o.besideSingle(declaration, "\t"+wanted.String()+"\n", gap, isAbove), o.ownsItsLines(declaration)
	}
	if isAbove {
		return o.above(o.firstLine(neighbour), "\t"+wanted.String()+"\n"+gap), o.ownsItsLines(neighbour)
	}
	return o.above(o.line(neighbour.End())+1, gap+"\t"+wanted.String()+"\n"), o.ownsItsLines(neighbour)
}

// besideSingle turns the declaration of one import into a list of two.
func (o *outline) besideSingle(declaration *ast.GenDecl, line, gap string, isAbove bool) repair.Edit {
	start, end := o.offset(declaration.Specs[0].Pos()), o.lines.End(o.line(declaration.End()))
	present := "\t" + string(o.source[start:end]) + "\n"
	if isAbove {
		return repair.Edit{Start: start, End: end, Text: "(\n" + line + gap + present + ")"}
	}
	return repair.Edit{Start: start, End: end, Text: "(\n" + present + gap + line + ")"}
}

func (o *outline) above(line int, added string) repair.Edit {
	return repair.Edit{Start: o.lines.Start(line), End: o.lines.Start(line), Text: added}
}

func (o *outline) firstLine(spec *ast.ImportSpec) int {
	if spec.Doc != nil {
		return o.line(spec.Doc.Pos())
	}
	return o.line(spec.Pos())
}

// kinship is 0 between the standard library and the rest, and grows with the folders that two paths share.
func kinship(wanted, present imported) int {
	if wanted.isStandard() != present.isStandard() {
		return 0
	}
	if present.alias == "_" || present.alias == "." { // These often have a group of their own.
		return 1
	}
	shared, a, b := 0, strings.Split(wanted.path, "/"), strings.Split(present.path, "/")
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return 2 + shared
}

// groupOf lists the imports that no blank line parts from one.
func (o *outline) groupOf(member *ast.ImportSpec) []*ast.ImportSpec {
	all := o.tree.Imports
	follows := func(i int) bool {
		return o.firstLine(all[i]) <= o.line(all[i-1].End())+1 && importOf(all[i]).path != "C"
	}
	first := slices.Index(all, member)
	last := first
	for first > 0 && follows(first) && importOf(all[first-1]).path != "C" {
		first--
	}
	for last+1 < len(all) && follows(last+1) {
		last++
	}
	return all[first : last+1]
}

// neighbourIn gives the last import of a group that sorts before the wanted one, or else the first.
func neighbourIn(group []*ast.ImportSpec, wanted imported) *ast.ImportSpec {
	for _, spec := range slices.Backward(group) {
		if importOf(spec).path < wanted.path {
			return spec
		}
	}
	return group[0]
}
