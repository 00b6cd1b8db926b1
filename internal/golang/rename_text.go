package golang

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"strconv"
	"strings"

	"reviewfix/internal/workspace"
	"reviewfix/repair"
)

// checkUseAsText looks for the name where no compiler follows it: in templates, reflection, directives, assembly and linker flags.
func (r *renaming) checkUseAsText() error {
	if r.isLocal() {
		return nil
	}
	name := regexp.QuoteMeta(r.from)
	patterns := []string{`(?m)^//(go:generate|go:linkname|export) .*\b` + name + `\b`, `·` + name + `\b`, `-X[ ='"]+\S*\.` + name + `=`}
	if r.object.Parent() == nil && r.object.Exported() {
		patterns = append(patterns, `\{\{[^}]*\.`+name+`\b`, `ByName\("`+name+`"`, `\.(Call|Go)\("\w+\.`+name+`"`,
			`(?i:field|key|references)[=:]`+name+`\b[^\n]*"`+"`")
	}
	asText := regexp.MustCompile(strings.Join(patterns, "|"))
	for _, file := range r.workspace.Paths() {
		if !isOwn(file) || path.Ext(file) == ".md" {
			continue
		}
		if content := r.workspace.Peek(file); bytes.Contains(content, []byte(r.from)) && asText.Match(content) {
			return repair.Framework.Because(file + " uses " + r.from + " as text")
		}
	}
	return nil
}

// addComments renames the name in the comments that plainly mean it.
func (r *renaming) addComments() {
	word := regexp.MustCompile(`[\pL\pN_]+`)
	isOnlyOne := r.isOnlyOfItsName()
	for _, file := range r.filesEdited() {
		own, scope := r.commentsOnTargets(file)
		for _, group := range file.tree.Comments {
			start := file.offset(group.Pos())
			// A comment's own text lacks the carriage returns, so its end is looked for in the file.
			comment := string(file.text[start:endOf(file, group)])
			if strings.Contains(comment, "Output:") {
				continue
			}
			meansOnlyIt := isOnlyOne && scope.Pos() <= group.Pos() && group.Pos() < scope.End()
			for _, at := range word.FindAllStringIndex(comment, -1) {
				if comment[at[0]:at[1]] == r.from && r.isPlainMention(comment[:at[0]], comment[at[1]:], own[group], meansOnlyIt) {
					r.edits[workspace.Place{Path: file.path, Start: start + at[0], End: start + at[1]}] = true
				}
			}
		}
	}
}

// isPlainMention judges the old name by the comment's text around it. An own comment is one on the declaration.
func (r *renaming) isPlainMention(before, after string, isOwn, meansOnlyIt bool) bool {
	isCode := !isProse(r.from) || isMarkedAsCode(before, after)
	isPlain := isOwn && opening.MatchString(before) || isCode && (isOwn || meansOnlyIt)
	return isPlain && !inAddress.MatchString(before)
}

var (
	// opening matches what stands before the name that a doc comment starts with.
	opening   = regexp.MustCompile(`^/[/*]\s*((A|An|The) )?$`)
	inAddress = regexp.MustCompile(`://\S*$`)
	proseWord = regexp.MustCompile(`^(\pL\p{Ll}*|\p{Lu}+)$`)
	linkStart = regexp.MustCompile(`(^|\s)\[\*?(\w+\.)*$`)
)

// isProse reports whether a name could be an ordinary word of a sentence.
func isProse(name string) bool { return proseWord.MatchString(name) }

func isMarkedAsCode(before, after string) bool {
	return linkStart.MatchString(before) && (strings.HasPrefix(after, "]") || strings.HasPrefix(after, ".")) ||
		strings.HasSuffix(before, "`") && strings.HasPrefix(after, "`") || strings.HasPrefix(after, "()")
}

func endOf(file *source, group *ast.CommentGroup) int {
	last := group.List[len(group.List)-1]
	start, closing := file.offset(last.Pos()), "\n"
	if strings.HasPrefix(last.Text, "/*") {
		closing = "*/"
	}
	comment, _, _ := bytes.Cut(file.text[start:], []byte(closing))
	return start + len(comment)
}

// filesEdited lists the files that are renamed in, and those of the declaring package, whose comments may link to the name.
func (r *renaming) filesEdited() (files []*source) {
	wanted, seen := map[string]bool{}, map[*source]bool{}
	for place := range r.edits {
		wanted[place.Path] = true
	}
	for _, checked := range r.units {
		for _, file := range checked.files {
			if !seen[file] && (wanted[file.path] || !r.isLocal() && path.Dir(file.path) == r.dir) {
				files, seen[file] = append(files, file), true
			}
		}
	}
	return files
}

// isOnlyOfItsName reports whether nothing else in sight has the old name.
func (r *renaming) isOnlyOfItsName() bool {
	if r.isLocal() {
		return true
	}
	for _, checked := range r.units {
		for _, objects := range []map[*ast.Ident]types.Object{checked.info.Defs, checked.info.Uses} {
			for name := range objects {
				if name.Name == r.from && !r.edits[r.placeOf(name.Pos(), len(r.from))] {
					return false
				}
			}
		}
	}
	return true
}

// commentsOnTargets gives the comments on the renamed declarations, and the part of the file in which others may mean them.
func (r *renaming) commentsOnTargets(file *source) (own map[*ast.CommentGroup]bool, scope ast.Node) {
	own, scope = map[*ast.CommentGroup]bool{}, &ast.BadExpr{From: file.tree.FileStart, To: file.tree.FileEnd}
	ast.PreorderStack(file.tree, nil, func(node ast.Node, stack []ast.Node) bool {
		name, is := node.(*ast.Ident)
		if !is || name.Name != r.from || r.targets[r.placeOf(name.Pos(), len(r.from))] == nil {
			return true
		}
		switch parent := stack[len(stack)-1].(type) {
		case *ast.FuncDecl:
			own[parent.Doc] = true
		case *ast.Field:
			own[parent.Doc], own[parent.Comment] = true, true
		case *ast.ValueSpec:
			own[parent.Doc], own[parent.Comment], own[stack[len(stack)-2].(*ast.GenDecl).Doc] = true, true, true
		case *ast.TypeSpec:
			own[parent.Doc], own[parent.Comment], own[stack[len(stack)-2].(*ast.GenDecl).Doc] = true, true, true
		}
		if function, is := stack[1].(*ast.FuncDecl); is && function.Doc != nil && r.isLocal() {
			scope = &ast.BadExpr{From: function.Doc.Pos(), To: function.End()}
		} else if r.isLocal() {
			scope = stack[1]
		}
		return true
	})
	return own, scope
}

// addExamples renames the examples that document the name. go vet, and with it go test, refuses one for a name that is gone.
func (r *renaming) addExamples() {
	if !r.object.Exported() || !token.IsExported(r.to) || r.isLocal() {
		return
	}
	for place, object := range r.targets {
		prefix := "Example"
		if owner := ownerOf(object); owner != "." {
			prefix += owner + "_"
		}
		for _, file := range r.sourcesIn(path.Dir(place.Path)) {
			if !file.isTest() {
				continue
			}
			example := regexp.MustCompile(`(?m)^(?:func|//) ` + prefix + `(` + regexp.QuoteMeta(r.from) + `)[_( ]`)
			for _, at := range example.FindAllSubmatchIndex(file.text, -1) {
				r.edits[workspace.Place{Path: file.path, Start: at[2], End: at[3]}] = true
			}
		}
	}
}

// stringIn gives the value of a string literal, and otherwise nothing.
func stringIn(expression ast.Expr) string {
	if literal, is := expression.(*ast.BasicLit); is && literal.Kind == token.STRING {
		value, _ := strconv.Unquote(literal.Value)
		return value
	}
	return ""
}
