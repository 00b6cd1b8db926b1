package plain

import (
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

const imported = `(?:it|this|them|these|` + the + named + `(?: method| constant| class)?)`

var staticImport = kind{forms(either(
	`(?:(?:use|add) )?(?:an? |the )?static(?:ally)?[- ]imports?(?: (?:for |of )?`+imported+`)?`, `import(?: `+imported+`)? statically`,
	`(?:`+imported+` )?(?:`+should+` be|is(?: already)?) (?:static(?:ally)? imported|imported statically)`)),
	func(s *site, w words) (repair.Candidate, error) {
		members := s.touched(func(n *syntax.Node) bool {
			name, owner := lastName(n), java.Receiver(n)
			return owner != nil && s.marked.holds(extentOf(owner)) && java.IsTypeName(owner) && !java.IsTypeName(n) && !among(name, "this class out err") &&
				(!w.has("named") || s.isNamedBy(w, n, name))
		})
		if !w.has("named") && len(members) > 1 {
			// A factory such as List.of reads badly without its class, so it is not what is meant.
			members = slices.DeleteFunc(members, func(n *syntax.Node) bool {
				return among(lastName(n), "of valueOf copyOf builder create from getInstance")
			})
		}
		if len(members) == 0 || !s.isJava() {
			return refuse(errOtherKind)
		}
		name, owner := lastName(members[0]), java.Receiver(members[0]).Text()
		var edits []repair.Edit
		for _, member := range members {
			if lastName(member) != name || java.Receiver(member).Text() != owner {
				return refuse(errAmbiguous)
			}
			edits = append(edits, extent{member.Start, java.Receiver(member).Next().End}.with(""))
		}
		if len(java.Methods(s.tree, name)) > 0 || !members[0].Is("method_invocation") && java.HasVariable(s.tree, name) {
			return refuse(wouldBreak("the file has its own " + name))
		}
		return s.withImport(edits, s.qualified(owner), name, true)
	}}

// lastName is the name of the method or field that an expression ends in.
func lastName(n *syntax.Node) string { return java.Name(n) + n.Child("field").Text() }

func (s *site) isNamedBy(w words, member *syntax.Node, name string) bool {
	said, _, _ := strings.Cut(w.bare("named"), "(")
	return java.SimpleName(said) == name || said == java.Receiver(member).Text()
}

// qualified is the full name of a class, or empty if the file does not tell.
func (s *site) qualified(class string) string {
	outer, _, _ := strings.Cut(class, ".")
	imports := java.Imports(s.tree, outer)
	switch {
	case !isCapitalized(outer):
		return class
	case len(imports) > 0:
		return imports[0].Path + class[len(outer):]
	case among(outer, javaLang):
		return "java.lang." + class
	}
	return ""
}

const qualifiedName = `(?:(?:fully[- ]?)?qualified (?:class |package |type )?names?|fqc?ns?|package (?:name|prefix)|full (?:package|class) name)`

var importClass = kind{forms(banned(the+qualifiedName), either(`import(?: `+imported+`)?`,
	`(?:use|add) (?:an |the )?imports?(?: for `+imported+`)?(?: (?:instead of|rather than) `+the+qualifiedName+`)?`,
	`replace `+the+qualifiedName+` (?:with|by) (?:an )?imports?`, `(?:`+imported+` )?`+should+` be imported`)),
	func(s *site, w words) (repair.Candidate, error) {
		var edits []repair.Edit
		var pkg, class string
		for _, token := range s.codeIn(s.marked) {
			if !s.isJava() || !isName(token.Text) || s.before(token.Start).Text == "." || java.HasVariable(s.tree, token.Text) || s.isImport(token) {
				continue
			}
			found := packageAndClass().FindStringSubmatch(s.source[token.Start:s.marked.end])
			if found == nil || w.has("named") && java.SimpleName(w.bare("named")) != found[2] {
				continue
			}
			if class != "" && (pkg != found[1] || class != found[2]) {
				return refuse(errAmbiguous)
			}
			pkg, class, edits = found[1], found[2], append(edits, extent{token.Start, token.Start + len(found[1]) + 1}.with(""))
		}
		if class == "" {
			return refuse(errOtherKind)
		}
		// A name that stands alone already, without this import, means another class.
		alone := slices.ContainsFunc(s.code, func(t syntax.Token) bool { return t.Text == class && s.before(t.Start).Text != "." })
		if alone && !s.isFragment() && len(java.Imports(s.tree, class)) == 0 && pkg != "java.lang" {
			return refuse(wouldBreak("the file uses another " + class))
		}
		return s.withImport(edits, pkg, class, false)
	}}

var packageAndClass = lazily(`^([a-z]\w*(?:\.[a-z]\w*)+)\.([A-Z]\w*[a-z]\w*|UUID|UR[IL])`)

// withImport adds, in its alphabetical place, the import that some edits need. The imports of a fragment are out of sight.
func (s *site) withImport(edits []repair.Edit, owner, name string, static bool) (repair.Candidate, error) {
	summary, path := "Import "+name+".", owner+"."+name
	existing := java.Imports(s.tree, name)
	switch {
	case s.isFragment(), len(existing) > 0 && (existing[0].Path == path || owner == ""), owner == "java.lang", !static && owner == java.Package(s.tree),
		slices.ContainsFunc(java.Imports(s.tree, "*"), func(all java.Import) bool { return all.Path == owner && all.Static == static }):
		return offer(summary, edits...)
	case len(existing) > 0:
		return refuse(wouldBreak("the file imports another " + name))
	case owner == "":
		return refuse(declined("unknown-name: the file does not tell which package holds " + name))
	}
	line := "import " + path + ";\n"
	if static {
		line = "import static " + path + ";\n"
	}
	var peers []*syntax.Node
	for _, child := range s.tree.Root.Children {
		if child.Is("import_declaration") && java.ImportOf(child).Static == static {
			peers = append(peers, child)
		}
	}
	next := slices.IndexFunc(peers, func(peer *syntax.Node) bool { return java.ImportOf(peer).Path > path })
	var offset int
	switch first, header := s.tree.Root.ChildOfKind("import_declaration"), s.tree.Root.ChildOfKind("package_declaration"); {
	case next >= 0:
		offset = peers[next].Start
	case len(peers) > 0:
		offset = s.lines.Start(peers[len(peers)-1].EndLine() + 1)
	case first != nil:
		offset, line = first.Start, line+"\n"
	case header != nil:
		offset, line = s.lines.Start(header.EndLine()+1), "\n"+line
	default:
		offset, line = s.wholeLines(1, 1).Start, line+"\n"
	}
	return offer(summary, append(edits, java.Insert(offset, line))...)
}
