package java

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/syntax"
)

// lombokMembers tells, for each of Lombok's annotations, the names of the members that it may write into its class.
var lombokMembers = func() map[string]*regexp.Regexp {
	members := map[string]*regexp.Regexp{}
	for annotations, names := range map[string]string{
		"Getter":               `(get|is)\p{Lu}.*`,
		"Setter":               `set\p{Lu}.*`,
		"With Wither":          `with\p{Lu}.*`,
		"Data Value":           `(get|is|set)\p{Lu}.*|canEqual|of`,
		"Builder SuperBuilder": `builder|toBuilder|.*Builder`,
		"FieldNameConstants":   `Fields`,
		"Accessors Delegate":   `.*`,
		"Log Slf4j XSlf4j Log4j Log4j2 CommonsLog JBossLog Flogger CustomLog": `log`,
	} {
		for _, annotation := range strings.Fields(annotations) {
			members[annotation] = regexp.MustCompile(`^(` + names + `)$`)
		}
	}
	return members
}()

// UsesLombok reports whether a file names Lombok's package.
func UsesLombok(tree *syntax.Tree) bool {
	return bool(syntax.Derived(tree.Root, func(*syntax.Node) usesLombok {
		return usesLombok(bytes.Contains(tree.Source, []byte("lombok.")))
	}))
}

type usesLombok bool

// LombokMayWrite reports whether Lombok may give a type, as Owner returns it, a member with a name. No compiler here sees those.
func LombokMayWrite(owner *syntax.Node, name string) bool {
	return UsesLombok(owner.Tree) && (outerLombok(owner) != "" || slices.ContainsFunc(annotationsIn(owner), func(annotation string) bool {
		return lombokMembers[annotation] != nil && lombokMembers[annotation].MatchString(name)
	}))
}

// outerLombok names the annotation of an outer class by which Lombok completes a nested one, as it does a hand-written builder.
func outerLombok(nested *syntax.Node) string {
	if !nested.Is(TypeKinds...) || !IsTypeBody(nested.Parent) || !UsesLombok(nested.Tree) {
		return ""
	}
	isNamed := func(suffixes ...string) bool {
		return InString(nested.Tree, Name(nested)) ||
			slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(Name(nested), suffix) })
	}
	for _, annotation := range annotationsIn(Owner(nested)) {
		isBuilder := annotation == "Builder" || annotation == "SuperBuilder"
		if isBuilder && isNamed("Builder", "BuilderImpl") || annotation == "FieldNameConstants" && isNamed("Fields") {
			return annotation
		}
	}
	return ""
}

type annotationNames []string

// annotationsIn returns the simple names of the annotations on a type and on its fields, methods and constructors.
func annotationsIn(owner *syntax.Node) []string {
	return syntax.Derived(owner, func(owner *syntax.Node) annotationNames {
		names := Annotations(owner)
		for _, member := range Members(owner) {
			if !member.Is(TypeKinds...) {
				names = append(names, Annotations(member)...)
			}
		}
		slices.Sort(names)
		return slices.Compact(names)
	})
}
