package rules

import (
	"cmp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var defaultEncoding = rule{
	Doc: Doc{
		SpotBugs: []string{"DM_DEFAULT_ENCODING"},
		Summary:  "Converts between text and bytes in UTF-8, instead of the platform's encoding.",
		Before: `
byte[] bytes(String text) {
    return text.getBytes();
}`,
		After: `
byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
}`,
		Safety:  Unsafe,
		Changes: "Text is read and written differently where the platform's encoding is not UTF-8.",
		Declines: "The stream is the console's or a process's, which do use the platform's encoding. The code needs a `FileReader` " +
			"or `FileWriter` as such before Java 11, or the overload with an encoding throws a checked exception.",
	},
	shape: func(n *syntax.Node) bool {
		on := java.TypeOf(java.Receiver(n))
		if n.Is("method_invocation") {
			return java.Receiver(n) != nil && (java.IsCall(n, 0, "getBytes") && on.Is("String", "") ||
				java.IsCall(n, 0, "toString") && on == "ByteArrayOutputStream")
		}
		return encodingClass(n) != ""
	},
	hasOtherForms: true,
	fits: func(n *syntax.Node, defect repair.Defect) bool {
		_, called, _ := strings.Cut(defect.Message, ": ") // Such as "new String(byte[])".
		return !strings.Contains(called, "(") || strings.Contains(called, cmp.Or(encodingClass(n), java.Name(n))+"(")
	},
	certain: func(n *syntax.Node, _ repair.Defect) bool {
		if n.Is("method_invocation") {
			return java.TypeOf(java.Receiver(n)) != ""
		}
		return !slices.Contains([]string{"String", "PrintWriter", "PrintStream", "Scanner", "Formatter"}, encodingClass(n)) ||
			sourceOf(java.Argument(n)) != unknownSource
	},
	rebinds: []string{"PrintWriter"},
	fix: func(n *syntax.Node, defect repair.Defect) repair.Answer {
		if usesConsole(n) {
			return decline(falsePositive, "the console and other processes use the platform's encoding")
		}
		edits, refusal := withUTF8(n, defect.Message)
		if refusal != "" {
			return decline(noMechanicalFix, refusal)
		}
		return unsafe("Use UTF-8; the result differs where the platform's encoding is another.", edits...)
	},
}

// encodingClass names the class of a creation that may use the platform's encoding.
func encodingClass(n *syntax.Node) string {
	if !n.Is("object_creation_expression") || java.Argument(n) == nil {
		return ""
	}
	arguments := java.Arguments(n)
	source, last := sourceOf(arguments[0]), java.TypeOf(arguments[len(arguments)-1]).Unboxed()
	alone, withFlag := len(arguments) == 1, len(arguments) == 2 && last == "boolean"
	switch {
	case java.IsNew(n, "java.lang.String") && (alone || len(arguments) == 3) && java.TypeOf(arguments[0]).Is("byte[]", ""),
		java.IsNew(n, "java.io.InputStreamReader", "java.io.OutputStreamWriter", "java.io.FileReader") && alone,
		java.IsNew(n, "java.io.FileWriter") && (alone || withFlag),
		java.IsNew(n, "java.io.PrintWriter", "java.io.PrintStream", "java.util.Formatter") && (alone || withFlag) && source != characters,
		java.IsNew(n, "java.util.Scanner") && alone && source != characters && java.TypeOf(arguments[0]) != "String":
		return java.SimpleName(n.Child("type").Text())
	}
	return ""
}

// source is what the first argument of a reader or writer is.
type source int

const (
	unknownSource source = iota
	characters
	byteSource
	fileSource
)

func sourceOf(argument *syntax.Node) source {
	switch name := string(java.TypeOf(argument)); {
	case strings.HasSuffix(name, "Writer"), strings.HasSuffix(name, "Reader"), name == "StringBuilder", name == "StringBuffer":
		return characters
	case name == "byte[]", strings.HasSuffix(name, "Stream"),
		java.IsCall(java.Unwrap(argument), 0, "getInputStream", "getOutputStream", "getBytes", "toByteArray"):
		return byteSource
	case name == "File", name == "String":
		return fileSource
	}
	return unknownSource
}

func usesConsole(creation *syntax.Node) bool {
	stream := java.Unwrap(java.Argument(creation))
	for stream.Is("object_creation_expression") {
		stream = java.Unwrap(java.Argument(stream))
	}
	return java.Refers(java.Receiver(stream), "java.lang.System") && stream.Is("field_access") ||
		java.TypeOf(java.Receiver(stream)) == "Process"
}

// withUTF8 only inserts and renames, so that it goes together with the fixes inside the arguments.
func withUTF8(n *syntax.Node, message string) (edits []repair.Edit, refusal string) {
	charset, class, list := utf8Constant(n.Tree), encodingClass(n), n.Child("arguments")
	create := func(class string) string { return "new " + java.ClassName(n.Tree, "java.io."+class) + "(" }
	end := list.Children[len(list.Children)-2].End
	if edits := withCharsetOverload(n, charset, message); edits != nil {
		return edits, ""
	}
	switch class {
	case "":
		if java.Name(n) == "getBytes" {
			return []repair.Edit{java.Insert(end, charset)}, ""
		}
		if java.IsStatementExpression(n) {
			return nil, "the string is not used"
		}
		content := java.CodeOf(java.Receiver(n)).Call("toByteArray", "")
		return []repair.Edit{java.Replace(n, "new "+java.ClassName(n.Tree, "java.lang.String")+"("+content.Text+", "+charset+")")}, ""
	case "String", "InputStreamReader", "OutputStreamWriter":
		return []repair.Edit{java.Insert(end, ", "+charset)}, ""
	case "Scanner": // It takes a Charset only from Java 10 on.
		return []repair.Edit{java.Insert(end, `, "UTF-8"`)}, ""
	case "FileReader", "FileWriter":
		return asStreams(n, create, java.Insert(end, "), "+charset))
	case "PrintWriter":
		first := java.Argument(n)
		if sourceOf(first) == byteSource || strings.Contains(message, "PrintWriter(OutputStream") {
			return []repair.Edit{java.Insert(first.Start, create("OutputStreamWriter")), java.Insert(first.End, ", "+charset+")")}, ""
		}
		if sourceOf(first) == fileSource {
			return []repair.Edit{java.Insert(first.Start, create("OutputStreamWriter")+create("FileOutputStream")),
				java.Insert(first.End, "), "+charset+")")}, ""
		}
	}
	return nil, "the constructor with an encoding throws a checked exception"
}

// withCharsetOverload passes the charset, if the language level has an overload for it that throws nothing more.
func withCharsetOverload(n *syntax.Node, charset, message string) []repair.Edit {
	arguments, level := java.Arguments(n), java.Level(n.Tree)
	if level < 10 {
		return nil
	}
	if java.IsCall(n, 0, "toString") {
		return []repair.Edit{java.Replace(n.Child("arguments"), "("+charset+")")}
	}
	if len(arguments) == 0 || java.TypeOf(arguments[0]) == "FileDescriptor" {
		return nil
	}
	first, last := arguments[0], arguments[len(arguments)-1]
	isStream := sourceOf(first) == byteSource || strings.Contains(message, "(OutputStream")
	switch class := encodingClass(n); {
	case class == "Scanner" && sourceOf(first) == byteSource, level >= 11 && (class == "FileReader" || class == "FileWriter"):
		if class == "FileReader" && !handles(n, "java.io.IOException") {
			return nil
		}
		return []repair.Edit{java.Insert(first.End, ", "+charset)}
	case class != "PrintWriter" && class != "PrintStream":
	case isStream && first == last:
		return []repair.Edit{java.Insert(last.End, ", false, "+charset)}
	case isStream, sourceOf(first) == fileSource && handles(n, "java.io.IOException"):
		return []repair.Edit{java.Insert(last.End, ", "+charset)}
	}
	return nil
}

// handles reports whether code at a node may throw a checked exception: a try statement catches it, or its method declares it.
func handles(n *syntax.Node, exception string) bool {
	covers := func(written *syntax.Node) bool { return jdk.Find(exception).Is(java.ClassWritten(written)) }
	for ; n != nil && !n.Is(java.FunctionKinds...) && !java.IsTypeBody(n); n = java.Climb(n) {
		if n.Field != "body" && n.Field != "resources" {
			continue
		}
		for _, clause := range n.Parent.Children {
			if slices.ContainsFunc(clause.ChildOfKind("catch_formal_parameter").ChildOfKind("catch_type").NamedChildren(), covers) {
				return true
			}
		}
	}
	return slices.ContainsFunc(n.ChildOfKind("throws").NamedChildren(), covers)
}

// asStreams writes a FileReader or FileWriter, which take a Charset only from Java 11 on, as the streams that it consists of.
func asStreams(creation *syntax.Node, create func(string) string, closing repair.Edit) (edits []repair.Edit, refusal string) {
	converter, stream, general := "InputStreamReader", "FileInputStream", java.Type("Reader")
	if encodingClass(creation) == "FileWriter" {
		converter, stream, general = "OutputStreamWriter", "FileOutputStream", "Writer"
	}
	edits = []repair.Edit{{Start: creation.Start, End: creation.Child("arguments").Start + 1, Text: create(converter) + create(stream)},
		closing}
	place := java.Wrapped(creation).Parent
	variable := java.Resolve(place.Child("name"))
	switch {
	case general == "Writer" && catchesNarrowly(creation):
		return nil, "a catch clause needs the IOException that FileWriter declares"
	case java.TargetType(creation).Is(general, java.Type(converter)),
		place.Is("argument_list") && java.IsNew(place.Parent, "java.io.BufferedReader", "java.io.LineNumberReader",
			"java.io.BufferedWriter", "java.io.PrintWriter", "java.util.Scanner"):
		return edits, ""
	case variable.IsLocal() && variable.Type.Text() == creation.Child("type").Text() && len(variable.Writes) == 0 &&
		!slices.ContainsFunc(variable.Uses, needsExactClass):
		return append(edits, java.Replace(variable.Type, java.ClassName(creation.Tree, "java.io."+converter))), onlyDeclarator(variable)
	}
	return nil, "other code may need a " + encodingClass(creation)
}

func onlyDeclarator(variable *java.Variable) (refusal string) {
	if len(java.Declarators(variable.Declaration)) > 1 {
		return "the type is that of other variables too"
	}
	return ""
}

func needsExactClass(use *syntax.Node) bool {
	parent := use.Parent
	isCalled := use.Field == "object" && parent.Is("method_invocation")
	isWrapped := parent.Is("argument_list") &&
		java.IsNew(parent.Parent, "java.io.BufferedReader", "java.io.BufferedWriter", "java.io.PrintWriter")
	return !isCalled && !isWrapped && !java.IsBinary(parent, "==", "!=")
}

// catchesNarrowly reports whether a clause around a node catches what may be a kind of IOException that a FileOutputStream does not throw.
func catchesNarrowly(n *syntax.Node) bool {
	for ; n != nil && !n.Is(java.FunctionKinds...); n = n.Up() {
		if !n.Is("try_statement", "try_with_resources_statement") {
			continue
		}
		for _, clause := range n.Children {
			for _, caught := range clause.ChildOfKind("catch_formal_parameter").ChildOfKind("catch_type").NamedChildren() {
				class := jdk.Find(java.ClassWritten(caught))
				if class == nil || class.Is("java.io.IOException") && !jdk.Find("java.io.FileNotFoundException").Is(class.Name) {
					return true
				}
			}
		}
	}
	return false
}

// utf8Constant uses a static import that the file's code already uses.
func utf8Constant(tree *syntax.Tree) string {
	const class = "java.nio.charset.StandardCharsets"
	imports, mentions := java.Imports(tree, "UTF_8"), java.Mentions(tree, "UTF_8")
	if len(imports) == 1 && imports[0].Path == class+".UTF_8" && len(mentions) > 0 && mentions[0].Field != "field" &&
		!java.HasVariable(tree, "UTF_8") {
		return "UTF_8"
	}
	return java.ClassName(tree, class) + ".UTF_8"
}
