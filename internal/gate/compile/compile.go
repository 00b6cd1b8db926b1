// Package compile is what the compile check asks of a language's compiler.
package compile

import (
	"context"

	"reviewfix/internal/workspace"
)

// Compiler compares one language's code under an overlay with the code as it is. It runs none of that code.
type Compiler interface {
	// Try compiles the overlay's files of its language, and those that use what changed.
	// An error means that it has no verdict, now or later.
	Try(context.Context, workspace.Overlay) (Verdict, error)
	Close()
}

// Verdict is what an overlay does to the program. Its places are those of the unchanged files:
// a place in text that an edit wrote is that edit's range.
type Verdict struct {
	// Errors are those that the unchanged code does not have.
	Errors []Problem
	// Rebound are the kept names and expressions that now have another declaration, overload or type.
	Rebound []Problem
	// Unresolved are the names in and around the edits that the compiler could not resolve, before or after.
	Unresolved []Problem
	// Unseen are new errors and changes of meaning that something missing, such as a library, could explain.
	Unseen []Problem
	// Partial lists the edited files in which anything at all is unresolved.
	Partial []string
	// Written says what the names in the edits' new text mean, so that the check can tell if one fix captures another's.
	Written []Binding
	// Reaches holds, for each file that may use a changed declaration of another file, the edits that change it.
	// The file that declares a name has the edits that bring the name to another file.
	// If it is nil, any edit may matter anywhere.
	Reaches map[string][]workspace.Place
	// Depends lists the pairs of edits that may not be right apart, although they are together.
	Depends []Dependency
}

// Problem is a remark of the compiler's.
type Problem struct {
	workspace.Place
	// Name is the simple name that it is about, if any.
	Name    string
	Message string
	// Causes are edits that may be to blame besides those on its lines, the likeliest first.
	Causes []workspace.Place
}

// Binding is a name that the edit at a place wrote. Its Meaning is the same under any overlay in which the name means the same.
type Binding struct {
	workspace.Place
	Name, Meaning string
}

// Dependency says that the edit at Reader writes or removes a use of a declaration or import that the edit at Writer changes.
type Dependency struct{ Reader, Writer workspace.Place }
