package pipeline

import (
	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

// placeSymbol gives a finding that names only a declaration the lines of that declaration, as a class file has none for
// a field. Its scope and its key then follow from the code, as any other finding's do.
func (f *file) placeSymbol(finding *repair.Defect) {
	finding.Code = finding.Symbol // If there is no such line, this keeps its key apart from the others'.
	if finding.Symbol == "" || syntax.LanguageOf(f.path) != syntax.Java {
		return
	}
	tree, err := f.Tree()
	if err != nil {
		return
	}
	declarations := java.Declarations(tree, finding.Symbol)
	if len(declarations) != 1 {
		return
	}
	declaration := declarations[0]
	finding.StartLine = declaration.Child("name").StartLine()
	finding.EndLine = finding.StartLine
	if declaration.Is(java.FunctionKinds...) {
		finding.EndLine = declaration.EndLine() // Classes without debug information name the method for all that is in it.
	}
	finding.Start, finding.End = f.Lines.Start(finding.StartLine), f.Lines.End(finding.EndLine)
}
