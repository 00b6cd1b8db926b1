package golang

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// Rename gives what the name at an offset means another name, in the whole project: its uses, the methods that must
// match it for an interface, and the comments that name it. It declines with a *repair.Refusal.
func Rename(file *workspace.File, offset int, to string) (candidate repair.Candidate, err error) {
	r := &renaming{Program: programOf(file.Workspace), to: to}
	r.targets, r.edits = map[workspace.Place]types.Object{}, map[workspace.Place]bool{}
	err = r.locked(func() error {
		if err := r.pick(file.Path, offset); err != nil {
			return err
		}
		for _, step := range []func() error{r.checkName, r.addFamily, r.addUses, r.checkUseAsText, r.checkEncoding, r.checkCapture} {
			if err := step(); err != nil {
				return err
			}
		}
		r.addComments()
		r.addExamples()
		fix := repair.Fix{Defect: repair.Defect{Path: file.Path}, Candidate: repair.Candidate{Summary: r.summary()}}
		candidate = fix.WithFiles(r.overlay()).Candidate
		return nil
	})
	return candidate, err
}

// renaming is the work on one rename.
type renaming struct {
	*Program
	from, to string
	// object is the one that was asked for, and dir its folder.
	object types.Object
	dir    string
	// units are those that may mention it, in every target.
	units []*unit
	// targets holds the declarations that are renamed, by place: each target of the build has an object of its own.
	targets map[workspace.Place]types.Object
	// edits holds the places where the old name gives way.
	edits map[workspace.Place]bool
}

func (p *Program) unitsIn(dirs ...string) (units []*unit) {
	for _, dir := range dirs {
		for _, target := range targetsFor(p.sourcesIn(dir)) {
			units = append(units, p.view(p.moduleOf(dir), target).units(dir)...)
		}
	}
	return units
}

func (r *renaming) declared(object types.Object) workspace.Place {
	return r.placeOf(object.Pos(), len(object.Name()))
}

func (r *renaming) pick(name string, offset int) error {
	file := r.parsed(r.source(name))
	if file.err != nil || !isOwn(name) {
		return repair.Unparsed.Because(name + " is not valid Go code of the project's own")
	}
	for _, checked := range r.unitsIn(path.Dir(name)) {
		if r.object == nil && slices.Contains(checked.files, file) {
			r.object = checked.objectAt(file.tree, file.tree.FileStart+token.Pos(offset))
		}
	}
	if r.object == nil {
		return repair.UnknownType.Because("the declaration of this name was not found")
	}
	r.from, r.dir = r.object.Name(), path.Dir(r.declared(r.object).Path)
	if place := r.declared(r.object); place.Path == "" || !isOwn(place.Path) {
		return repair.WouldBreak.Because(r.from + " is declared outside the project")
	}
	if r.isExcerpt() && !r.isLocal() {
		return repair.Unchecked.Because("other files may use " + r.from + ", and there is no checkout to search")
	}
	r.targets[r.declared(r.object)], r.units = r.object, r.unitsIn(r.foldersInReach()...)
	return nil
}

func (u *unit) objectAt(tree *ast.File, position token.Pos) types.Object {
	for name := range namesIn(tree) {
		if name.Pos() > position || position >= name.End() {
			continue
		}
		if object, _ := u.objectOf(name); object != nil {
			return object
		}
		// The variable of a type switch has an object in each clause, and none where it is declared.
		for _, used := range u.info.Uses {
			if used.Pos() == name.Pos() {
				return used
			}
		}
	}
	return nil
}

func (r *renaming) isLocal() bool {
	_, isLabel := r.object.(*types.Label)
	return isLabel || r.object.Parent() != nil && r.object.Parent() != r.object.Pkg().Scope()
}

// foldersInReach goes by the text, since a field or a method can be used without importing its package.
func (r *renaming) foldersInReach() []string {
	dirs := []string{r.dir}
	if r.object.Exported() && !r.isLocal() {
		for _, file := range r.ownFiles() {
			if bytes.Contains(r.source(file).text, []byte(r.from)) {
				dirs = append(dirs, path.Dir(file))
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(dirs)))
}

func (r *renaming) checkName() error {
	switch object := r.object.(type) {
	case *types.PkgName:
		return repair.NoMechanicalFix.Because(r.from + " is an imported package")
	case *types.Var:
		if object.Embedded() {
			return repair.NoMechanicalFix.Because(r.from + " is an embedded field, which has the name of its type")
		}
	case *types.Func:
		if object.Signature().Recv() == nil && r.calledAs(r.from) != r.calledAs(r.to) {
			return repair.Framework.Because("the go command calls a function by the name " + cmp.Or(r.calledAs(r.from), r.calledAs(r.to)))
		}
	}
	switch {
	case r.to == r.from:
		return repair.Unchanged.Because("it has that name already")
	case !token.IsIdentifier(r.to) || r.to == "_":
		return repair.WouldBreak.Because(r.to + " is not a name in Go")
	}
	return nil
}

// calledAs gives the part of a function's name by which the go command finds it, if it does.
func (r *renaming) calledAs(name string) string {
	if name == "init" || name == "main" && r.object.Pkg().Name() == "main" {
		return name
	}
	for _, prefix := range []string{"TestMain", "Test", "Benchmark", "Fuzz", "Example"} {
		rest, hasPrefix := strings.CutPrefix(name, prefix)
		startsLower := rest != "" && rest[0] >= 'a' && rest[0] <= 'z'
		if hasPrefix && !startsLower && (prefix != "TestMain" || rest == "") && strings.HasSuffix(r.declared(r.object).Path, "_test.go") {
			return prefix
		}
	}
	return ""
}

// addUses also takes in what stands and falls with a declaration: its twins for other targets, and the fields that embed a type.
func (r *renaming) addUses() error {
	for _, checked := range r.units {
		for name, object := range checked.info.Defs {
			if name.Name != r.from || object == nil {
				continue
			}
			embedded := checked.info.Uses[name]
			if r.isTwin(object) || embedded != nil && (r.targets[r.declared(embedded)] != nil || r.isTwin(embedded)) {
				r.targets[r.declared(object)] = object
			}
		}
	}
	for _, checked := range r.units {
		for _, file := range checked.files {
			if err := r.addUsesIn(checked, file); err != nil {
				return err
			}
		}
	}
	for place := range r.targets {
		r.edits[place] = true
	}
	return nil
}

func (r *renaming) isTwin(other types.Object) bool {
	isSamePackage := other.Pkg().Name() == r.object.Pkg().Name() && path.Dir(r.declared(other).Path) == r.dir
	return isSamePackage && ownerOf(other) != "" && ownerOf(other) == ownerOf(r.object)
}

// ownerOf names the type at the top of a package that has a member, gives "." for such a name itself, and otherwise nothing.
func ownerOf(object types.Object) string {
	scope := object.Pkg().Scope()
	if object.Parent() == scope {
		return "."
	}
	for _, name := range scope.Names() {
		if declared, is := scope.Lookup(name).(*types.TypeName); is && !declared.IsAlias() && object.Parent() == nil {
			member, index, _ := types.LookupFieldOrMethod(declared.Type(), true, object.Pkg(), object.Name())
			if len(index) == 1 && member.Pos() == object.Pos() {
				return name
			}
		}
	}
	return ""
}

func (r *renaming) addUsesIn(checked *unit, file *source) error {
	if !bytes.Contains(file.text, []byte(r.from)) {
		return nil
	}
	if file.err != nil && !r.isLocal() {
		return repair.Unparsed.Because(file.path + " mentions " + r.from + ", and is not valid Go")
	}
	selectors := map[*ast.Ident]ast.Expr{}
	for node := range ast.Preorder(file.tree) {
		if selector, is := node.(*ast.SelectorExpr); is && selector.Sel.Name == r.from {
			selectors[selector.Sel] = selector.X
		}
		name, is := node.(*ast.Ident)
		if !is || name.Name != r.from {
			continue
		}
		switch object, isResolved := checked.objectOf(name); {
		case object != nil && r.targets[r.declared(object)] != nil:
			r.edits[r.placeOf(name.Pos(), len(r.from))] = true
		case !isResolved && r.mayMean(checked, name, selectors[name]):
			at := r.positions.PositionFor(name.Pos(), false)
			return repair.UnknownType.Because(fmt.Sprintf("the %s at %s could not be resolved", r.from, at))
		}
	}
	return nil
}

// mayMean reports whether a name that was not resolved, after a receiver or none, could be what is renamed.
func (r *renaming) mayMean(checked *unit, name *ast.Ident, receiver ast.Expr) bool {
	if r.isLocal() {
		return receiver == nil && r.object.Parent() != nil && r.object.Parent().Contains(name.Pos())
	}
	qualifier, _ := receiver.(*ast.Ident)
	if imported, isPackage := checked.info.Uses[qualifier].(*types.PkgName); isPackage {
		return r.object.Parent() != nil && imported.Imported().Path() == r.object.Pkg().Path()
	}
	return receiver == nil || r.object.Parent() == nil
}

// checkCapture has the compiler try the rename. Each renamed name must still mean a renamed declaration, and no other may.
func (r *renaming) checkCapture() error {
	t := r.newTrial(r.overlay())
	var captured []string
	t.run(r.ctx, func(checked *unit) {
		for name, object := range checked.info.Uses {
			if _, isRenamed := t.place(after, name.Pos(), len(name.Name)); isRenamed {
				if _, meansRenamed := t.place(after, object.Pos(), len(object.Name())); !meansRenamed {
					captured = append(captured, "the new name would mean "+describe(object))
				}
			}
		}
	})
	if problems := slices.Concat(distinct(t.found.Errors), distinct(t.found.Rebound)); len(problems) > 0 {
		return repair.WouldBreak.Because(problems[0].Message)
	}
	if len(captured) > 0 {
		return repair.WouldBreak.Because(slices.Min(captured))
	}
	return nil
}

func (r *renaming) overlay() workspace.Overlay {
	overlay := workspace.Overlay{}
	for _, place := range slices.SortedFunc(maps.Keys(r.edits), comparePlaces) {
		overlay[place.Path] = append(overlay[place.Path], repair.Edit{Start: place.Start, End: place.End, Text: r.to})
	}
	return overlay
}

func (r *renaming) summary() string {
	summary := "Rename " + r.from + " to " + r.to + "."
	for place, object := range r.targets {
		isInternal := strings.Contains(object.Pkg().Path()+"/", "/internal/")
		isImportable := object.Pkg().Name() != "main" && !isInternal && !strings.HasSuffix(place.Path, "_test.go")
		if isImportable && object.Exported() && !r.isLocal() {
			return summary + " It is exported, so code outside this repository may use the old name."
		}
	}
	return summary
}
