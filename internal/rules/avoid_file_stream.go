package rules

import (
	"slices"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var avoidFileStream = rule{
	Doc: Doc{
		PMD:     []string{"AvoidFileStream"},
		Summary: "Opens a file's stream with `Files`.",
		Before: `
int first(File file) throws IOException {
    try (InputStream in = new FileInputStream(file)) {
        return in.read();
    }
}`,
		After: `
int first(File file) throws IOException {
    try (InputStream in = Files.newInputStream(file.toPath())) {
        return in.read();
    }
}`,
		Safety:  Unsafe,
		Changes: "A missing file throws `NoSuchFileException`, and an interrupt closes the stream.",
		Declines: "The file names `FileNotFoundException`, the stream is needed as its own class or appends, " +
			"or it is a reader or a writer, which would get another charset.",
	},
	shape: func(n *syntax.Node) bool {
		return java.IsNew(n, "java.io.FileInputStream", "java.io.FileOutputStream", "java.io.FileReader", "java.io.FileWriter")
	},
	certain: always,
	fix: func(creation *syntax.Node, _ repair.Defect) repair.Answer {
		opener, stream := "newInputStream", java.Type("InputStream")
		if java.IsNew(creation, "java.io.FileOutputStream") {
			opener, stream = "newOutputStream", "OutputStream"
		}
		path := pathOf(java.Argument(creation))
		switch {
		case java.IsNew(creation, "java.io.FileReader", "java.io.FileWriter"):
			return decline(noMechanicalFix, "Files would choose another charset, and refuse malformed text")
		case java.ArgumentCount(creation) != 1 || path == "":
			return decline(noMechanicalFix, "the stream is not opened by just a file or its name")
		case len(java.Mentions(creation.Tree, "FileNotFoundException")) > 0:
			return decline(sideEffects, "the file handles FileNotFoundException, which would no longer be thrown")
		case !servesAs(creation, stream):
			return decline(noMechanicalFix, "the code may need the stream's own class")
		}
		return unsafe("Open the stream with `Files`; a missing file then throws `NoSuchFileException`.",
			java.Replace(creation, "java.nio.file.Files."+opener+"("+path+")"))
	},
}

// pathOf writes the Path of a file or of a file's name. It is empty for any other value.
func pathOf(file *syntax.Node) string {
	switch {
	case java.IsCall(file, 0, "toFile") && java.TypeOf(java.Receiver(file)) == "Path":
		return java.Receiver(file).Text()
	case java.IsNew(file, "java.io.File") && java.ArgumentCount(file) == 1 && java.TypeOf(java.Argument(file)) == "String":
		return pathOf(java.Argument(file))
	case java.TypeOf(file) == "File":
		return java.CodeOf(file).Call("toPath", "").Text
	case java.TypeOf(file) != "String":
		return ""
	case java.Level(file.Tree) >= 11:
		return "java.nio.file.Path.of(" + file.Text() + ")"
	}
	return "java.nio.file.Paths.get(" + file.Text() + ")"
}

// servesAs reports whether the place of a stream takes it as an InputStream or an OutputStream.
func servesAs(creation *syntax.Node, stream java.Type) bool {
	place := java.Wrapped(creation)
	switch call := place.Parent.Parent; {
	case place.Parent.Is("resource"):
		return java.TypeWritten(place.Parent.Child("type")) == stream
	case place.Parent.Is("argument_list"):
		callee, index := java.FactOf(call).Symbol, slices.Index(java.Arguments(call), place)
		return callee != nil && !callee.Varargs && callee.Parameters[index] == "java.io."+string(stream)
	}
	return java.TargetType(creation) == stream
}
