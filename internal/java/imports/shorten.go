package imports

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// name is a class or a static member that can be imported.
type name struct {
	path   string
	static bool
}

// qualifiedName keeps an engine's text from becoming anything but a name in an import.
var qualifiedName = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*(\.[\pL_$][\pL\pN_$]*)+$`)

func parseName(entry string) name {
	qualified, static := strings.CutPrefix(entry, "static ")
	return name{qualified, static}
}

func (n name) String() string {
	if n.static {
		return "static " + n.path
	}
	return n.path
}

func (n name) simple() string { return java.SimpleName(n.path) }

func (n name) owner() string { return strings.TrimSuffix(n.path, "."+n.simple()) }

// standing is what a simple name would mean in a file.
type standing int

const (
	taken   standing = iota // Something else, or it cannot be told.
	visible                 // What is wanted, with no new import.
	free                    // What an import makes it.
)

func (f *file) shorten(p *part) {
	var names []name
	for _, entry := range p.offered {
		if wanted := parseName(entry); qualifiedName.MatchString(wanted.path) {
			names = append(names, wanted)
			if wanted.static { // If the member's name is taken, its class may still be imported.
				names = append(names, name{path: wanted.owner()})
			}
		}
	}
	slices.SortStableFunc(names, func(a, b name) int { return len(b.path) - len(a.path) })
	for _, wanted := range names {
		short, writes := writeShort(p.edits, wanted)
		if !writes {
			continue
		}
		switch f.standingOf(wanted) {
		case taken:
			continue
		case free:
			if f.granted[wanted.simple()] == nil {
				f.granted[wanted.simple()] = &line{name: wanted, text: "import " + wanted.String() + ";"}
			}
			f.granted[wanted.simple()].fixes = append(f.granted[wanted.simple()].fixes, p.fix)
			p.added = append(p.added, wanted.String())
		case visible:
		}
		p.edits = short
	}
}

var dialect = syntax.DialectOf("A.java")

// writeShort drops the qualifier of a name from the code that edits write, and reports whether that code uses the name.
func writeShort(edits []repair.Edit, wanted name) (short []repair.Edit, writes bool) {
	short = slices.Clone(edits)
	for i, edit := range edits {
		var text strings.Builder
		copied, previous := 0, ""
		for _, token := range dialect.Lex(edit.Text) {
			startsName := token.Kind == syntax.Word && previous != "." && previous != "import" && (previous != "static" || !wanted.static)
			rest, isQualified := strings.CutPrefix(edit.Text[token.Start:], wanted.path)
			if startsName && isQualified && !startsWord(rest) {
				text.WriteString(edit.Text[copied:token.Start])
				copied, writes = token.Start+len(wanted.owner())+len("."), true
			}
			writes, previous = writes || startsName && token.Text == wanted.simple(), token.Text
		}
		short[i].Text = text.String() + edit.Text[copied:]
	}
	return short, writes
}

func startsWord(text string) bool {
	return strings.IndexFunc(text, syntax.IsWordCharacter) == 0
}

func (f *file) standingOf(wanted name) standing {
	simple := wanted.simple()
	if granted := f.granted[simple]; granted != nil {
		return when(granted.name == wanted, free)
	}
	if f.declares(simple) || f.inherits(simple) {
		return taken
	}
	if imports := java.Imports(f.tree, simple); len(imports) > 0 {
		return when(slices.ContainsFunc(imports, func(i java.Import) bool { return i.Path == wanted.path && f.stays(i) }), visible)
	}
	if !wanted.static && wanted.owner() == java.Package(f.tree) || f.comesOnDemand(wanted) {
		return visible
	}
	// An import would take the name from whatever the file means by it now.
	isMentioned := slices.ContainsFunc(java.Mentions(f.tree, simple), java.MayBeImported)
	return when(!isMentioned && wanted.owner() != "java.lang", free)
}

func when(holds bool, then standing) standing {
	if holds {
		return then
	}
	return taken
}

// stays is false for an import that one of the fixes removes or rewrites. The author may take that fix too.
func (f *file) stays(imported java.Import) bool {
	_, replaced := f.replacer(imported.Node)
	return !replaced
}

// spellsOut reports whether a fix writes the name's import, as one does that replaces a .* import.
func (f *file) spellsOut(wanted name) bool {
	writesImport := func(edit repair.Edit) bool { return strings.Contains(edit.Text, "import "+wanted.String()+";") }
	return slices.ContainsFunc(f.parts, func(p *part) bool { return slices.ContainsFunc(p.edits, writesImport) })
}

func (f *file) declares(simple string) bool {
	return java.HasVariable(f.tree, simple) || slices.ContainsFunc(java.Mentions(f.tree, simple), func(mention *syntax.Node) bool {
		declaration := mention.Parent
		isDeclared := mention.Field == "name" && (declaration.Is(java.TypeKinds...) || declaration.Is("method_declaration"))
		return isDeclared || declaration.Is("type_parameter")
	})
}

// inherits reports whether the compiler knows of an inherited member with the name, which would hide the import.
func (f *file) inherits(simple string) bool {
	return slices.ContainsFunc(syntax.Derived(f.tree.Root, heirsIn), func(heir *syntax.Node) bool {
		class := java.ClassDeclared(heir)
		if heir.Is("object_creation_expression") {
			class = java.CompiledClass(f.tree, java.ClassWritten(heir.Child("type")))
		}
		return class != nil && slices.ContainsFunc(class.Members, func(member *java.Symbol) bool { return member.Name == simple })
	})
}

type heirs []*syntax.Node

func heirsIn(root *syntax.Node) (found heirs) {
	for n := range root.All() {
		isAnonymous := n.Is("object_creation_expression") && n.ChildOfKind("class_body") != nil
		if isAnonymous || n.Is(java.TypeKinds...) && len(java.Supertypes(n)) > 0 {
			found = append(found, n)
		}
	}
	return found
}

// comesOnDemand reports whether a .* import, or java.lang's, brings the name, and nothing else does.
func (f *file) comesOnDemand(wanted name) bool {
	brought := wanted.owner() == "java.lang"
	for _, all := range java.Imports(f.tree, "*") {
		switch {
		case all.Path == wanted.owner() && all.Static == wanted.static:
			brought = brought || f.stays(all) || f.spellsOut(wanted)
		case !wanted.static && all.Path != wanted.owner() && f.hasClass(all.Path+"."+wanted.simple()):
			return false
		}
	}
	return brought && (wanted.static || !f.packageHas(wanted.simple()))
}

func (f *file) packageHas(simple string) bool {
	if _, err := f.Workspace.File(path.Join(path.Dir(f.Path), simple+".java")); err == nil {
		return true
	}
	return f.hasClass(strings.TrimPrefix(java.Package(f.tree)+"."+simple, "."))
}

func (f *file) hasClass(qualified string) bool {
	if compiler := java.CompilerOf(f.tree); compiler != nil && compiler.Class(f.Path, qualified) != nil {
		return true
	}
	return strings.ContainsFunc(qualified, unicode.IsUpper) && jdk.Find(qualified) != nil
}
