package javac

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/workspace"
)

// The questions to the helper, and the kinds of its messages. helper/Main.java and helper/Wire.java have the same numbers.
const (
	questionAnalyze = 1
	questionLookUp  = 2

	kindAnswer      = 1
	kindFault       = 2
	kindListPackage = 3
	kindReadFile    = 4
)

// The records of a file's answer, as in helper/Facts.java.
const (
	recordEnd = iota
	recordName
	recordExpression
	recordDeclaration
	recordImport
	recordOverride
	recordError
	recordIncomplete
	recordDropped
)

// request is a message to the helper.
type request struct{ bytes []byte }

func (r *request) number(n int) *request {
	r.bytes = binary.BigEndian.AppendUint32(r.bytes, uint32(n))
	return r
}

func (r *request) flag(set bool) *request {
	if set {
		return r.number(1)
	}
	return r.number(0)
}

func (r *request) text(content string) *request {
	r.number(len(content))
	r.bytes = append(r.bytes, content...)
	return r
}

func (r *request) texts(all []string) *request {
	r.number(len(all))
	for _, content := range all {
		r.text(content)
	}
	return r
}

func (s *sourceSet) question(kind byte) *request {
	r := &request{[]byte{kind}}
	return r.number(s.id).number(s.level).flag(s.preview).text(s.encoding).texts(s.classPath).texts(s.lombokConfig)
}

func (r *request) focus(f focus, paths []string, classOf func(path string) string) *request {
	r.flag(f.detailed).texts(paths)
	for _, path := range paths {
		r.text(classOf(path))
		ranges, isPartial := f.ranges[path]
		if !isPartial {
			r.number(-1)
			continue
		}
		r.number(2 * len(ranges))
		for _, part := range ranges {
			r.number(int(part.start)).number(int(part.end))
		}
	}
	return r
}

// reply is an answer of the helper's. It spells out each string and symbol once, and then refers to it by number.
type reply struct {
	rest    []byte
	strings []*string
	symbols []*symbol
}

func (r *reply) number() int {
	value, size := binary.Uvarint(r.rest)
	r.rest = r.rest[max(size, 0):]
	return int(value)
}

func (r *reply) flag() bool { return r.number() != 0 }

func (r *reply) span() span { return span{int32(r.number()), int32(r.number())} }

func (r *reply) shared() *string {
	if known := r.number(); known > 0 {
		return r.strings[known-1]
	}
	length := r.number()
	content := string(r.rest[:length])
	r.rest, r.strings = r.rest[length:], append(r.strings, &content)
	return &content
}

func (r *reply) text() string { return *r.shared() }

func (r *reply) texts() (all []string) {
	for range r.number() {
		all = append(all, r.text())
	}
	return all
}

func (r *reply) symbol() *symbol {
	switch known := r.number(); known {
	case 0:
		return nil
	case 1:
		r.symbols = append(r.symbols, r.newSymbol())
		return r.symbols[len(r.symbols)-1]
	default:
		return r.symbols[known-2]
	}
}

func (r *reply) newSymbol() *symbol {
	s := &symbol{Symbol: java.Symbol{Kind: r.text(), Name: r.text(), Owner: r.text()}}
	hasQualifiedName := r.flag()
	s.Type, s.Parameters, s.erasedParameters = r.text(), r.texts(), r.text()
	s.TypeParameters, s.Throws, s.Varargs, s.Modifiers, s.Annotations = r.texts(), r.texts(), r.flag(), r.texts(), r.texts()
	if path := r.text(); path != "" {
		s.Declared = workspace.Place{Path: path, Start: r.number(), End: r.number()}
	}
	switch {
	case !hasQualifiedName && s.Declared.Path != "":
		s.ID = fmt.Sprint(s.Declared.Path, "@", s.Declared.Start, " ", s.role())
		return s
	case s.isClass():
		s.key, _, _ = strings.Cut(s.Type, "<")
	default:
		s.key = s.Owner + "#" + s.role() + " " + s.Name + "(" + s.erasedParameters + ")"
	}
	s.ID = s.Declared.Path + ":" + s.key
	return s
}

func (r *reply) unit() *unit {
	u := &unit{parses: r.flag()}
	for kind := r.number(); kind != recordEnd; kind = r.number() {
		switch kind {
		case recordName:
			u.names = append(u.names, r.name())
		case recordExpression:
			u.expressions = append(u.expressions, expression{span: r.span(), typ: r.shared(), constant: r.flag(), symbol: r.symbol()})
		case recordDeclaration:
			u.declarations = append(u.declarations, declaration{r.span(), r.symbol(), r.text()})
		case recordImport:
			u.imports = append(u.imports, importLine{r.span(), r.text(), r.text()})
		case recordOverride:
			u.overrides = append(u.overrides, override{r.symbol(), r.symbol()})
		case recordError:
			u.errors = append(u.errors, diagnostic{int32(r.number()), r.text(), r.text(), doubt(r.number())})
		case recordIncomplete:
			u.incomplete = append(u.incomplete, incompleteClass{r.span(), r.text()})
		case recordDropped:
			u.dropped = append(u.dropped, r.span())
		}
	}
	slices.SortStableFunc(u.names, func(a, b name) int { return a.compare(b.span) })
	slices.SortStableFunc(u.expressions, func(a, b expression) int { return a.compare(b.span) })
	return u
}

func (r *reply) name() name {
	n := name{span: r.span(), flags: nameFlags(r.number()), symbol: r.symbol(), typ: r.shared()}
	if n.is(calls) {
		n.call, n.arguments = r.span(), int32(r.number())
	}
	if n.is(isInferred) {
		n.inferred = r.shared()
	}
	if n.is(onThis) {
		n.receiver = r.shared()
	}
	if n.is(unresolved) {
		n.origins = new(r.texts())
	}
	return n
}

func (r *reply) class() *java.Class {
	self := r.symbol()
	if self == nil {
		return nil
	}
	class := &java.Class{Symbol: &self.Symbol, Supertypes: r.texts(), Complete: r.flag()}
	for member := r.symbol(); member != nil; member = r.symbol() {
		class.Members = append(class.Members, &member.Symbol)
	}
	return class
}
