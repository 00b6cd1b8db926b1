package golang

import (
	"go/ast"
	"go/types"
	"path"
	"slices"

	"reviewfix/internal/syntax"
	"reviewfix/internal/workspace"
)

// HaveOneType reports whether two expressions or written types of a file are known to have the same type.
// A constant has the type that it would give to a variable.
func HaveOneType(file *workspace.File, a, b *syntax.Node) (same bool) {
	p := programOf(file.Workspace)
	err := p.locked(func() error {
		parsed := p.parsed(p.source(file.Path))
		for _, checked := range p.unitsIn(path.Dir(file.Path)) {
			if slices.Contains(checked.files, parsed) {
				first, second := p.typeAt(checked, file.Path, a), p.typeAt(checked, file.Path, b)
				same = first != nil && second != nil && types.Identical(first, second)
				break
			}
		}
		return nil
	})
	return same && err == nil
}

func (p *Program) typeAt(checked *unit, file string, n *syntax.Node) types.Type {
	wanted := workspace.Place{Path: file, Start: n.Start, End: n.End}
	for expression, known := range checked.info.Types {
		if p.placeOf(expression.Pos(), int(expression.End()-expression.Pos())) != wanted {
			continue
		}
		// An untyped constant is recorded with the type that its place gives it, so it is checked again on its own.
		if known.Value != nil {
			alone := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
			if types.CheckExpr(p.positions, checked.types, expression.Pos(), expression, alone) != nil {
				return nil
			}
			return types.Default(alone.Types[expression].Type)
		}
		if known.Type != types.Typ[types.Invalid] {
			return known.Type
		}
	}
	return nil
}
