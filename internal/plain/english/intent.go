package english

import "strings"

// Intent is what a clause asks for: one of the types in this file.
type Intent any

// Code is a piece of code that a comment gives, as the reviewer marked it. It is empty if there is none.
type Code string

// Text has any quotes that the reviewer put around the code.
func (c Code) Text() string { return strings.Trim(string(c), "`") }

// Bare is the code without quotes.
func (c Code) Bare() string { return unquoted(c.Text()) }

// IsMarked reports whether it was marked as code or is spelled like it, and so is not a word of English.
func (c Code) IsMarked() bool {
	return c != "" && (strings.ContainsAny(string(c), "`_0123456789") || string(c[1:]) != strings.ToLower(string(c[1:])))
}

// Noun is what a comment calls some code, in lower case and in the singular. It is empty if the comment has none.
type Noun string

// Is reports whether the noun is in a list that is set apart by spaces.
func (n Noun) Is(nouns string) bool { return among(string(n), nouns) }

func (n Noun) holds(part string) bool { return strings.Contains(string(n), part) }

// IsVague reports whether the noun would fit any code.
func (n Noun) IsVague() bool { return n == "" || n == "dead code" || n.Is("code block") }

// IsVariable includes fields.
func (n Noun) IsVariable() bool {
	return n.Is("variable var local field member constant attribute declaration")
}

// HasBody is true for a function or a class.
func (n Noun) HasBody() bool { return n.Is("method function func constructor ctor class") }

// IsImport includes C's word for it.
func (n Noun) IsImport() bool { return n.holds("import") || n == "include" }

// IsLogging includes printing and debugging.
func (n Noun) IsLogging() bool {
	return n.holds("log") || n.holds("print") || n.holds("debug") || n.holds("console") || n == "sysout"
}

// IsAssignment includes a first value.
func (n Noun) IsAssignment() bool { return n == "assignment" || n.holds("initiali") }

// IsComment includes code that was commented out.
func (n Noun) IsComment() bool { return n.Is("comment javadoc todo") || n.IsCommentedCode() }

// IsCommentedCode is true for code that was commented out.
func (n Noun) IsCommentedCode() bool { return n.holds("commented") }

// Subject is what a request is about. It is zero for "this", or for no word at all.
type Subject struct {
	Noun   Noun
	Named  Code
	Plural bool
}

// Simple is an intent that needs no details.
type Simple int

// The simple intents.
const (
	EndWithNewline Simple = iota
	TrimTrailingSpace
	TabsToSpaces
	AddSemicolon
	RemoveSemicolon
	AddBraces
	RemoveBraces
	RemoveThis
	UseDiamond
	UseIsEmpty
	UseVar
	AvoidVar
	UseSingleQuotes
	UseDoubleQuotes
	AddTrailingComma
	AddPeriod
	RemovePeriod
	AddSerialComma
	CloseParenthesis
	Capitalize
	FixSpelling
	RemoveSelectedWords
	MarkUntranslated
	// RemoveLeftover is for debugging code, or code that was commented out. RemoveCommentedCode is for the second alone.
	RemoveLeftover
	RemoveCommentedCode
)

// Style is a way to spell a name.
type Style int

// The styles. Exported and Unexported differ from the old name in its first word.
const (
	CamelCase Style = iota
	SnakeCase
	UpperSnakeCase
	Exported
	Unexported
)

type (
	// ApplyRule names a defect. The first of the built-in rules that fits answers.
	ApplyRule struct{ Rules []string }

	// RemoveBlankLines has KeepsOne for "too many", and Several if it speaks of lines.
	RemoveBlankLines struct{ KeepsOne, Several bool }

	// AddBlankLine goes below its subject, unless Above is set.
	AddBlankLine struct {
		Subject
		Above bool
	}

	// AddSpace goes "before", "after" or "around" one of some Marks, which are set apart by spaces. Both may be empty.
	AddSpace struct{ Side, Marks string }

	// RemoveSpace is the opposite of AddSpace.
	RemoveSpace AddSpace

	// RemoveParentheses may say what they stand Around.
	RemoveParentheses struct{ Around Code }

	// RemoveCast may name the Type.
	RemoveCast struct{ Type string }

	// RemoveThrows may name one Exception.
	RemoveThrows struct{ Exception string }

	// RemoveElse has MayMeanBranch if the code in it may have to go too.
	RemoveElse struct{ MayMeanBranch bool }

	// Import asks for a qualified name to be imported.
	Import struct {
		Named  string
		Static bool
	}

	// SetModifiers has either Add and PackageAccess, or Drop.
	SetModifiers struct {
		Subject
		Add, Drop     []string
		PackageAccess bool
		// SpeaksOfOne tells "make this final", which means a method, from "final", which may as well mean its parameter.
		SpeaksOfOne bool
	}

	// DeclareConstant asks for const or val.
	DeclareConstant struct{ Keyword string }

	// Annotate has the Annotation with its arguments, and without its @.
	Annotate struct {
		Subject
		Annotation string
	}

	// LogAt has the Level in lower case.
	LogAt struct{ Level string }

	// Inline is about a variable. It has Returned for "return it directly", and MergesLines if it only speaks of lines.
	Inline struct {
		Named                 string
		Returned, MergesLines bool
	}

	// Rename gives its subject the name To.
	Rename struct {
		Subject
		To string
		// AsCall is set if the new name has brackets. MayMeanCall is set where "call it x" may be said of a call.
		AsCall, MayMeanCall bool
	}

	// Restyle gives its subject's name another Style.
	Restyle struct {
		Subject
		Style Style
	}

	// UseConstant asks for the Name of a constant that is there.
	UseConstant struct{ Name string }

	// RemoveRepeatedWord may name the Word.
	RemoveRepeatedWord struct{ Word string }

	// Remove asks for whole lines, statements or declarations to go.
	Remove struct {
		Subject
		// Ordered tells "remove this" from "this is not needed". CallsUnused is for "unused" and "never used".
		Ordered, CallsUnused bool
		// Asked is set for a question that may want an answer, and Follows after words that were not understood.
		Asked, Follows bool
		// MayMeanKeyword is set for "Remove this.", which may speak of this and its dot.
		MayMeanKeyword bool
	}

	// RemovePiece is Remove for a part of a line.
	RemovePiece struct {
		Remove
		NullCheck bool
	}

	// Sed is s/Old/New/, without its escapes.
	Sed struct {
		Old, New                     string
		Everywhere, HasBackReference bool
	}

	// Substitute gives the Old and the New code or words.
	Substitute struct {
		Old, New Code
		// Sure is set by an arrow or a verb such as "replace", Arrow by the first alone, and Instead by that word.
		Sure, Arrow, Instead bool
		// MayBeSwap is set if the two may have to change places, and MayBeValue if New may be what Old holds at run time.
		MayBeSwap, MayBeValue bool
		// MayBeFate is set if New may tell what becomes of Old, as "removed" does.
		MayBeFate bool
	}

	// Write gives only the New code.
	Write struct {
		New Code
		// Verb is "return", "throw", "catch" or empty.
		Verb string
		// Bare is set if the clause is nothing but the code, and Typo if the comment speaks of a slip.
		Bare, Typo bool
		// Shown is set for a block of code that no instruction introduces, and Unasked if the clause is only New and an article.
		Shown, Unasked bool
	}

	// Reword gives only the new Phrase for some prose. One that is not Quoted may as well be a remark.
	Reword struct {
		Phrase string
		Quoted bool
	}

	// SetYear is for a copyright notice.
	SetYear struct{ Year string }

	// SetSince asks for a @since tag, and may give its Version.
	SetSince struct{ Version string }

	// RemoveTag has the Name of a documentation tag, without its @.
	RemoveTag struct{ Name string }

	// ExtractConstant may give the literal that it is Of, and the Name.
	ExtractConstant struct{ Of, Name string }
)

// IsVerbal reports whether a name opens with a verb, as that of a function does.
func IsVerbal(name string) bool { return verbName().MatchString(name) }

var verbName = lazily(`^(?:get|set|compute|calc|calculate|create|build|make|find|load|save|read|write|parse|format|render|print|` +
	`add|append|remove|delete|update|check|validate|verify|handle|process|apply|convert|send|resolve|extract|to|fetch|init)[A-Z_]`)
