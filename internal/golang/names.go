package golang

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"reviewfix/internal/gate/compile"
	"reviewfix/internal/workspace"
)

// compareNames finds the names that no edit touches, and that mean something else.
func (t *trial) compareNames(units [2]*unit) {
	meant := map[workspace.Place]types.Object{}
	for name, object := range units[before].info.Uses {
		if place, isEdited := t.place(before, name.Pos(), len(name.Name)); !isEdited {
			meant[place] = object
		}
	}
	inferred := inferredIn(units[after])
	for name, object := range units[after].info.Uses {
		place, isEdited := t.place(after, name.Pos(), len(name.Name))
		problem := func(message string) compile.Problem {
			return compile.Problem{Place: place, Name: name.Name, Message: t.lineOf(name.Pos()) + name.Name + " " + message}
		}
		switch old := meant[place]; {
		case !strings.HasSuffix(place.Path, "_test.go") && strings.HasSuffix(t.placeOf(object.Pos(), 0).Path, "_test.go"):
			t.found.Errors = append(t.found.Errors, problem("is declared only in a test"))
		case isEdited || old == nil || old == object:
		case t.identify(before, old) != t.identify(after, object):
			t.found.Rebound = append(t.found.Rebound, problem("would mean "+describe(object)+", and no longer "+describe(old)))
		case inferred[object.Pos()] && !hasUnknownType(old) && !hasUnknownType(object) && t.typeOf(before, old) != t.typeOf(after, object):
			how := fmt.Sprintf("would have the type %s, and no longer %s", object.Type(), old.Type())
			t.found.Rebound = append(t.found.Rebound, problem(how))
		}
	}
}

// noteWritten tells what the names in the edits mean. Another edit may rewrite a declaration, so that is known by its line.
func (t *trial) noteWritten(checked *unit) {
	for _, file := range checked.files {
		if t.changes[file.path] == nil {
			continue
		}
		for name := range namesIn(file.tree) {
			object := checked.info.Uses[name]
			place, isEdited := t.place(after, name.Pos(), len(name.Name))
			if object == nil || !isEdited {
				continue
			}
			t.found.Written = append(t.found.Written, compile.Binding{Place: place, Name: name.Name, Meaning: t.meaning(object)})
		}
	}
}

func (t *trial) meaning(object types.Object) string {
	declared, _ := t.place(after, object.Pos(), 1)
	if _, isImport := object.(*types.PkgName); isImport || declared.Path == "" {
		return t.identify(after, object)
	}
	line := t.positions.PositionFor(object.Pos(), false).Line
	if c := t.changes[declared.Path]; c != nil {
		line = c.lines[before].At(declared.Start)
	}
	return fmt.Sprint(declared.Path, ":", line)
}

func describe(object types.Object) string { return types.ObjectString(object, (*types.Package).Name) }

// identify is equal for a declaration on both sides. Those that a file's edits write count as one, as they may move.
func (t *trial) identify(s side, object types.Object) string {
	if imported, is := object.(*types.PkgName); is {
		return imported.Imported().Path()
	}
	place, isEdited := t.place(s, object.Pos(), len(object.Name()))
	switch {
	case isEdited:
		return place.Path
	case place.Path == "":
		return object.Name()
	}
	return fmt.Sprint(place.Path, ":", place.Start)
}

func (t *trial) typeOf(s side, object types.Object) string {
	return typeKey(object.Type(), func(declared types.Object) string { return t.identify(s, declared) })
}

// inferredIn gives the variables and constants whose type is not written.
func inferredIn(checked *unit) map[token.Pos]bool {
	inferred := map[token.Pos]bool{}
	for _, file := range checked.files {
		for node := range ast.Preorder(file.tree) {
			var declared []ast.Expr
			switch node := node.(type) {
			case *ast.AssignStmt:
				declared = node.Lhs
			case *ast.RangeStmt:
				declared = []ast.Expr{node.Key, node.Value}
			case *ast.ValueSpec:
				for _, name := range node.Names {
					inferred[name.Pos()] = node.Type == nil
				}
			}
			for _, one := range declared {
				if name, is := one.(*ast.Ident); is {
					inferred[name.Pos()] = true
				}
			}
		}
	}
	return inferred
}

// noteUnresolved looks at the edited lines of each file in the first target that has it, which is the most common.
func (t *trial) noteUnresolved(units [2]*unit) {
	for _, file := range units[after].files {
		c := t.changes[file.path]
		if c == nil || t.judged[file.path] || c.files[after] != file {
			continue
		}
		t.judged[file.path] = true
		if len(units[before].errors) > 0 {
			t.found.Partial = append(t.found.Partial, file.path)
		}
		for s, checked := range units {
			t.found.Unresolved = append(t.found.Unresolved, c.unresolved(side(s), checked)...)
		}
	}
}

func (c *change) unresolved(s side, checked *unit) (problems []compile.Problem) {
	file := c.files[s]
	note := func(position token.Pos, name, message string) {
		if offset := file.offset(position); offset >= 0 && offset < len(file.text) && c.onEditedLine(s, offset) {
			place, _ := c.place(s, span{offset, offset + max(len(name), 1)})
			problems = append(problems, compile.Problem{Place: place, Name: name, Message: message})
		}
	}
	cause := ""
	for _, failure := range checked.errors {
		if isMissing := strings.Contains(failure.Msg, missing); isMissing && cause == "" {
			cause = ": " + failure.Msg
		} else if !isMissing && s == before {
			note(failure.Pos, "", "the unchanged code has an error: "+failure.Msg)
		}
	}
	for name := range namesIn(file.tree) {
		if object, isResolved := checked.objectOf(name); !isResolved || hasUnknownType(object) {
			note(name.Pos(), name.Name, name.Name+" is not resolved"+cause)
		}
	}
	return problems
}
