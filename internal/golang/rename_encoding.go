package golang

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"reviewfix/repair"
)

// checkEncoding declines where a field's name is data: a value that holds it goes where its type is no longer known,
// so that an encoder, a database library or a format such as %+v may read the name. A type's name is data for %T.
func (r *renaming) checkEncoding() error {
	field, isVariable := r.object.(*types.Var)
	_, isType := r.object.(*types.TypeName)
	if !isType && (!isVariable || !field.IsField()) {
		return nil
	}
	isRead := !isType && (token.IsExported(r.from) || token.IsExported(r.to))
	namingVerb := "+v"
	if isType {
		namingVerb = "%T"
	}
	isNamed, err := r.isNamedByTags()
	if err != nil && isRead {
		return err
	}
	for _, checked := range r.unitsIn(r.withImporters(r.dir)...) {
		for _, one := range checked.escapes() {
			isPrinted := strings.Contains(one.format, "#v") || strings.Contains(one.format, namingVerb)
			isEncoded := isRead && !slices.Contains(blindPackages, one.to) && (!isNamed || slices.Contains(taglessPackages, one.to))
			if (isEncoded || isPrinted && !one.isInTest) && r.holds(one.value, map[types.Type]bool{}) {
				at := r.positions.PositionFor(one.position, false)
				return repair.Framework.Because(fmt.Sprintf("%s:%d may encode or print the name %s", at.Filename, at.Line, r.from))
			}
		}
	}
	return nil
}

var (
	// blindPackages take any value, and give the names of its fields no meaning.
	blindPackages = strings.Fields(`assert atomic cmp context errors fmt heap list log maps require slices sort sync testing`)
	// taglessPackages go by a field's own name, whatever its tags say.
	taglessPackages = strings.Fields(`gob reflect rpc template`)

	tagPair = regexp.MustCompile(`(\w+):"([^,"]*)`)
	// namingTags are the keys under which a tag starts with the name to use.
	namingTags = strings.Fields(`bson csv db env form hcl json koanf mapstructure msgpack query toml xml yaml`)
)

// isNamedByTags reports whether the field's tags give it a name for each encoder that its struct has tags for.
// If only for some, that is an error.
func (r *renaming) isNamedByTags() (isNamed bool, err error) {
	for _, checked := range r.units {
		for expression, known := range checked.info.Types {
			fields, is := known.Type.(*types.Struct)
			if !is || expression.Pos() > r.object.Pos() || r.object.Pos() >= expression.End() {
				continue
			}
			own := slices.IndexFunc(slices.Collect(fields.Fields()), func(one *types.Var) bool { return one.Pos() == r.object.Pos() })
			if own >= 0 {
				return r.hasNamingTags(fields, own)
			}
		}
	}
	return false, nil
}

func (r *renaming) hasNamingTags(fields *types.Struct, own int) (isNamed bool, err error) {
	names := map[string]string{}
	for _, pair := range tagPair.FindAllStringSubmatch(fields.Tag(own), -1) {
		names[pair[1]] = pair[2]
	}
	for i := range fields.NumFields() {
		for _, pair := range tagPair.FindAllStringSubmatch(fields.Tag(i), -1) {
			key := pair[1]
			isKept := slices.Contains(namingTags, key) && names[key] != "" && token.IsExported(r.from) == token.IsExported(r.to)
			if !isKept && (slices.Contains(namingTags, key) || key == "gorm" || key == "bun") {
				return false, repair.Framework.Because("the struct has " + key + " tags, and its encoding depends on the name " + r.from)
			}
			isNamed = isNamed || isKept
		}
	}
	return isNamed, nil
}

// holds reports whether a value of a type has what is renamed somewhere in it.
func (r *renaming) holds(t types.Type, seen map[types.Type]bool) bool {
	if t == nil || seen[t] {
		return false
	}
	seen[t] = true
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return r.targets[r.declared(t.Obj())] != nil || r.holds(t.Underlying(), seen)
	case *types.Map:
		return r.holds(t.Key(), seen) || r.holds(t.Elem(), seen)
	case interface{ Elem() types.Type }:
		return r.holds(t.Elem(), seen)
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(field *types.Var) bool {
			return r.targets[r.declared(field)] != nil || r.holds(field.Type(), seen)
		})
	}
	return false
}

// escape is a value that becomes an "any", a type argument, or the argument of an unknown function.
type escape struct {
	value    types.Type
	position token.Pos
	// to names the library's package that takes it, and format holds the strings of that call.
	to, format string
	isInTest   bool
}

func (u *unit) escapes() (found []escape) {
	for _, file := range u.files {
		ast.PreorderStack(file.tree, nil, func(node ast.Node, stack []ast.Node) bool {
			for _, one := range u.escapesAt(node, stack) {
				one.position, one.isInTest = node.Pos(), file.isTest()
				found = append(found, one)
			}
			return true
		})
	}
	return found
}

func (u *unit) escapesAt(node ast.Node, stack []ast.Node) (found []escape) {
	flow := func(value ast.Expr, into types.Type) {
		if isOpaque(into) {
			found = append(found, escape{value: u.info.TypeOf(value)})
		}
	}
	switch node := node.(type) {
	case *ast.CallExpr:
		return u.escapesInto(node)
	case *ast.Ident:
		for argument := range u.info.Instances[node].TypeArgs.Types() {
			found = append(found, escape{value: argument, to: packageOf(u.info.Uses[node])})
		}
	case *ast.AssignStmt:
		for i, value := range node.Rhs {
			if into := u.info.TypeOf(node.Lhs[min(i, len(node.Lhs)-1)]); into != nil {
				flow(value, into)
			}
		}
	case *ast.ValueSpec:
		for _, value := range node.Values {
			flow(value, u.info.TypeOf(node.Names[0]))
		}
	case *ast.CompositeLit:
		for i, element := range node.Elts {
			flow(u.elementOf(node, i, element))
		}
	case *ast.ReturnStmt:
		for i, result := range slices.Collect(u.resultsAround(stack).Variables()) {
			if i < len(node.Results) {
				flow(node.Results[i], result.Type())
			}
		}
	}
	return found
}

func (u *unit) escapesInto(call *ast.CallExpr) (found []escape) {
	callee, _ := call.Fun.(*ast.Ident)
	if selector, is := call.Fun.(*ast.SelectorExpr); is {
		callee = selector.Sel
	}
	one := escape{to: packageOf(u.info.Uses[callee])}
	if qualifier, is := call.Fun.(*ast.SelectorExpr); is && one.to == "" {
		one.to = types.ExprString(qualifier.X) // The package is not at hand.
	}
	if one.to == "reflect" && callee.Name == "DeepEqual" {
		return nil
	}
	for _, argument := range call.Args {
		one.format += stringIn(argument)
	}
	for i, argument := range call.Args {
		into := u.info.TypeOf(call.Fun)
		if signature, is := underlying(into).(*types.Signature); is && signature.Params().Len() > 0 {
			into = signature.Params().At(min(i, signature.Params().Len()-1)).Type()
			if rest, is := into.(*types.Slice); is && signature.Variadic() && i >= signature.Params().Len()-1 {
				into = rest.Elem()
			}
		}
		if one.value = u.info.TypeOf(argument); isOpaque(into) {
			found = append(found, one)
		}
	}
	return found
}

// elementOf gives the value of an element of a literal, and the type that it is stored as.
func (u *unit) elementOf(literal *ast.CompositeLit, index int, element ast.Expr) (value ast.Expr, into types.Type) {
	pair, isPair := element.(*ast.KeyValueExpr)
	if isPair {
		element = pair.Value
	}
	whole := underlying(u.info.TypeOf(literal))
	if pointer, is := whole.(*types.Pointer); is {
		whole = pointer.Elem().Underlying()
	}
	switch whole := whole.(type) {
	case interface{ Elem() types.Type }:
		into = whole.Elem()
	case *types.Struct:
		if isPair {
			into = u.info.TypeOf(pair.Key)
		} else if index < whole.NumFields() {
			into = whole.Field(index).Type()
		}
	}
	return element, into
}

func (u *unit) resultsAround(stack []ast.Node) *types.Tuple {
	for _, node := range slices.Backward(stack) {
		function, _ := node.(ast.Expr)
		if declaration, is := node.(*ast.FuncDecl); is {
			function = declaration.Name
		}
		if signature, is := u.info.TypeOf(function).(*types.Signature); is {
			return signature.Results()
		}
	}
	return nil
}

func underlying(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	return t.Underlying()
}

// isOpaque reports whether a type says nothing of its values.
func isOpaque(t types.Type) bool {
	contract, isInterface := underlying(t).(*types.Interface)
	return t == nil || t == types.Typ[types.Invalid] || isInterface && contract.Empty()
}

func packageOf(object types.Object) string {
	if object == nil || object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Name()
}
