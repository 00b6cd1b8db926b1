// Package jdk knows the public classes of Java SE, without a compiler.
//
// Its table has a line for each class, and below it an indented one for each member. Types are erased, and those of
// java.lang have no package. Only the common packages, and all exceptions, have their members listed.
//
//	NAME SINCE FLAGS SUPERTYPES                     c class, i interface, f final, g generic
//		NAME(PARAMETERS) SINCE FLAGS RESULT THROWS  m method, v field, k constant, s static, + varargs
package jdk

//go:generate sh -c "$JAVA_NEW_HOME/bin/java generate/Table.java 25 > table.txt"

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

//go:embed table.txt
var table string

// Constructor is the name of the members that are constructors.
const Constructor = "<init>"

// Class is a class or an interface. Its methods accept nil, which has no supertypes and no members.
type Class struct {
	// Name is qualified, as in "java.util.Map.Entry".
	Name, Package string
	// Since is the first release, 8 or later, that has it.
	Since                     int
	Interface, Final, Generic bool
	// Supertypes holds all but Object, the nearest first.
	Supertypes []string

	own func() []Member
}

// Member is a public field, method or constructor. Its types are qualified and erased.
type Member struct {
	Name, Owner string
	Since       int
	// Type is a field's, or a method's result. It is empty if that is a type variable.
	Type                             string
	Parameters, Throws               []string
	Field, Constant, Static, Varargs bool
}

// Takes reports whether a method or constructor can be called with a number of arguments.
func (m Member) Takes(arguments int) bool {
	return !m.Field && (len(m.Parameters) == arguments || m.Varargs && arguments >= len(m.Parameters)-1)
}

// Find returns the class with a qualified name, or nil.
func Find(name string) *Class {
	if load := index().byName[name]; load != nil {
		return load()
	}
	return nil
}

// IsPackage reports whether Java SE has a package.
func IsPackage(name string) bool { return index().packages[name] }

// usualPackages are those whose classes programmers name without saying where they are. The first that has a name wins.
var usualPackages = strings.Fields(`java.lang java.util java.io java.math java.time java.nio.file java.nio.charset java.util.function
	java.util.stream java.util.concurrent java.util.concurrent.atomic java.util.concurrent.locks java.util.regex java.time.format
	java.time.temporal java.text java.net`)

// Usual returns the class that a programmer means by a simple name such as "List", or nil.
func Usual(simple string) *Class {
	for _, pkg := range usualPackages {
		if class := Find(pkg + "." + simple); class != nil {
			return class
		}
	}
	return nil
}

// Is reports whether the class is, or is a subtype of, one with a qualified name.
func (c *Class) Is(name string) bool {
	return c != nil && (c.Name == name || name == "java.lang.Object" || slices.Contains(c.Supertypes, name))
}

// Members returns those with a name, inherited ones too. Of a method and one that overrides it, only the latter is there,
// with the earlier of their releases.
func (c *Class) Members(name string) []Member {
	if c == nil {
		return nil
	}
	owners := []string{c.Name}
	if name != Constructor {
		owners = slices.Concat(owners, c.Supertypes, []string{"java.lang.Object"})
	}
	var found []Member
	for _, owner := range owners {
		class := Find(owner)
		for _, member := range class.own() {
			if member.Name != name || class != c && class.Interface && member.Static && !member.Field {
				continue
			}
			overrides := func(other Member) bool {
				return other.Field == member.Field && slices.Equal(other.Parameters, member.Parameters)
			}
			if i := slices.IndexFunc(found, overrides); i >= 0 {
				found[i].Since = min(found[i].Since, member.Since)
			} else {
				found = append(found, member)
			}
		}
	}
	return found
}

// Has reports whether the class has a method or constructor, with exactly these parameters, in a release.
func (c *Class) Has(release int, name string, parameters ...string) bool {
	return slices.ContainsFunc(c.Members(name), func(m Member) bool { return m.Since <= release && slices.Equal(m.Parameters, parameters) })
}

type tableIndex struct {
	byName   map[string]func() *Class
	packages map[string]bool
}

// index only finds where each class is. A run asks for few of them, so each is read when it is first needed.
var index = sync.OnceValue(func() tableIndex {
	found := tableIndex{map[string]func() *Class{}, map[string]bool{}}
	_, rest, _ := strings.Cut(table, "\n")
	for rest != "" {
		end := strings.IndexByte(rest, '\n') + 1
		for end < len(rest) && rest[end] == '\t' {
			end += strings.IndexByte(rest[end:], '\n') + 1
		}
		entry := rest[:end]
		name := entry[:strings.IndexByte(entry, ' ')]
		found.byName[name] = sync.OnceValue(func() *Class { return readClass(entry) })
		found.packages[packageOf(name)], rest = true, rest[end:]
	}
	return found
})

func packageOf(class string) string { return class[:strings.IndexFunc(class, unicode.IsUpper)-1] }

func readClass(entry string) *Class {
	head, members, _ := strings.Cut(entry, "\n")
	row := readRow(head)
	return &Class{
		Name: row.name, Package: packageOf(row.name), Since: row.since, Supertypes: typesIn(row.rest[0]),
		Interface: row.has('i'), Final: row.has('f'), Generic: row.has('g'),
		own: sync.OnceValue(func() (own []Member) {
			for line := range strings.Lines(members) {
				own = append(own, readMember(row.name, readRow(line)))
			}
			return own
		}),
	}
}

func readMember(owner string, row row) Member {
	name, parameters, _ := strings.Cut(strings.TrimSuffix(row.name, ")"), "(")
	return Member{
		Name: name, Owner: owner, Since: row.since, Type: qualified(strings.TrimPrefix(row.rest[0], "?")),
		Parameters: typesIn(parameters), Throws: typesIn(row.rest[1]),
		Field: !row.has('m'), Constant: row.has('k'), Static: row.has('s'), Varargs: row.has('+'),
	}
}

type row struct {
	name, flags string
	since       int
	rest        [2]string
}

func readRow(line string) row {
	fields := strings.Fields(line)
	read := row{name: fields[0], flags: fields[2]}
	read.since, _ = strconv.Atoi(fields[1])
	copy(read.rest[:], fields[3:])
	return read
}

func (r row) has(flag rune) bool { return strings.ContainsRune(r.flags, flag) }

func typesIn(list string) (types []string) {
	for name := range strings.FieldsFuncSeq(list, func(char rune) bool { return char == ',' }) {
		types = append(types, qualified(name))
	}
	return types
}

func qualified(name string) string {
	if name != "" && unicode.IsUpper(rune(name[0])) {
		return "java.lang." + name
	}
	return name
}
