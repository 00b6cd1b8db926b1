package javac

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/workspace"
)

// unit is what javac made of one file.
type unit struct {
	// parses is false if javac could not read the file, or failed on it. Nothing else can then be trusted.
	parses       bool
	names        []name       // In order.
	expressions  []expression // In order.
	declarations []declaration
	imports      []importLine
	overrides    []override
	errors       []diagnostic
	incomplete   []incompleteClass
	// dropped holds the bodies that were out of focus.
	dropped []span
}

// incompleteClass has members or supertypes that cannot be seen.
type incompleteClass struct {
	span
	name string
}

// span is a range of bytes.
type span struct{ start, end int32 }

func spanOf(place workspace.Place) span { return span{int32(place.Start), int32(place.End)} }

func (s span) in(path string) workspace.Place {
	return workspace.Place{Path: path, Start: int(s.start), End: int(s.end)}
}

func (s span) compare(other span) int { return int(cmp.Or(s.start-other.start, s.end-other.end)) }

// overlaps reports whether two spans share a byte, or an empty one lies strictly inside the other.
func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

func (s span) touches(other span) bool { return s.start <= other.end && other.start <= s.end }

func (s span) of(source []byte) string { return string(source[s.start:s.end]) }

// name is a use or the declaration of something. The keyword new is the name of a constructor.
type name struct {
	span
	flags  nameFlags
	symbol *symbol
	typ    *string
	// call is the whole call or creation, if the name is called.
	call      span
	arguments int32
	// inferred is the erasure of what javac inferred. receiver tells this, an outer this and super apart.
	inferred, receiver *string
	// origins are the qualified names that an unresolved name may stand for.
	origins *[]string
}

// nameFlags are those of helper/Names.java.
type nameFlags uint8

const (
	declares nameFlags = 1 << iota
	unresolved
	isConstant
	calls
	mentions
	isInferred
	onThis
	isGuessed
)

func (n *name) is(flags nameFlags) bool { return n.flags&flags != 0 }

// extent is the name with its call.
func (n *name) extent() span {
	if n.is(calls) {
		return n.call
	}
	return n.span
}

// spelling is the name's text, and for a constructor that of its class.
func (n *name) spelling(source []byte) string {
	if n.symbol != nil {
		return n.symbol.Name
	}
	return n.of(source)
}

type expression struct {
	span
	typ      *string
	constant bool
	symbol   *symbol
}

// declaration spans a variable, or the header of a class or method. It is empty for one that is not written.
type declaration struct {
	span
	symbol *symbol
	// signature is what other code relies on.
	signature string
}

type importLine struct {
	span
	// name is what it brings into scope, or "*".
	name, path string
}

type override struct{ method, overridden *symbol }

type diagnostic struct {
	at            int32
	code, message string
	doubt         doubt
}

func (d diagnostic) isAboutName() bool {
	return strings.HasPrefix(d.code, "cant.resolve") || d.code == "doesnt.exist"
}

// doubt says what could explain an error other than the code, as in helper/Doubts.java.
type doubt int

const (
	certain doubt = iota
	missingLibrary
	missingType
)

type symbol struct {
	java.Symbol
	// key is the same wherever the declaration stands. It is empty for what is declared inside a method.
	key              string
	erasedParameters string
}

// role groups the kinds that can stand for each other.
func (s *symbol) role() string {
	switch s.Kind {
	case "CLASS", "INTERFACE", "ENUM", "RECORD", "ANNOTATION_TYPE":
		return "class"
	case "TYPE_PARAMETER":
		return "type parameter"
	case "METHOD":
		return "method"
	case "CONSTRUCTOR":
		return "constructor"
	case "FIELD", "ENUM_CONSTANT", "RECORD_COMPONENT":
		return "field"
	}
	return "variable"
}

func (s *symbol) isClass() bool { return s.role() == "class" }

func (s *symbol) has(modifier string) bool { return slices.Contains(s.Modifiers, modifier) }

func (s *symbol) isVirtual() bool { return s.Kind == "METHOD" && !s.has("static") && !s.has("private") }

// namesTouching returns the names that lie in a span, or end or start at it.
func (u *unit) namesTouching(s span) []name {
	first := sort.Search(len(u.names), func(i int) bool { return u.names[i].start >= s.start })
	for first > 0 && u.names[first-1].end >= s.start {
		first--
	}
	rest := u.names[first:]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].start > s.end })]
}

func (u *unit) nameAt(s span) *name {
	if index, found := slices.BinarySearchFunc(u.names, s, func(n name, s span) int { return n.compare(s) }); found {
		return &u.names[index]
	}
	return nil
}

// isResolved reports whether javac saw all that the file depends on.
func (u *unit) isResolved() bool {
	return u.parses && len(u.incomplete) == 0 && !slices.ContainsFunc(u.names, func(n name) bool { return n.is(unresolved) })
}

func anyTouches(spans []span, s span) bool { return slices.ContainsFunc(spans, s.touches) }

func hasWord(source []byte, word string) bool { return len(java.Occurrences(source, word)) > 0 }
