package checkstyle

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Import is an import's name, with its ".*" if it has one.
type Import struct {
	Name   string
	Static bool
}

// Order is how a project wants its imports arranged.
type Order struct {
	// Compare is 0 for imports that may stay in the order that they have.
	Compare func(a, b Import) int
	// Apart reports whether a blank line belongs between two neighbours.
	Apart func(a, b Import) bool
}

// ImportOrder reads the options of ImportOrder or CustomImportOrder, for a file in a package.
// It fails on a pattern that only Java understands.
func (m *Module) ImportOrder(pkg string) (Order, error) {
	if m.Name == "CustomImportOrder" {
		return m.customOrder(pkg)
	}
	groups, err := groupPatterns(m.List("groups"))
	staticGroups, staticErr := groupPatterns(m.List("staticGroups"))
	option := strings.ToLower(m.Option("option", "under"))
	inOwnSection := option == "top" || option == "bottom"
	// An import's place is its section, its group, and its part of the group.
	place := func(i Import) []int {
		side := 0
		if i.Static {
			side = map[string]int{"top": -1, "above": -1, "under": 1, "bottom": 1}[option]
		}
		if i.Static && inOwnSection {
			return []int{side, bestMatch(staticGroups, i.Name), 0}
		}
		return []int{0, bestMatch(groups, i.Name), side}
	}
	compare := func(a, b Import) int {
		isUnsorted := !m.Flag("ordered", true) || a.Static && inOwnSection && !m.Flag("sortStaticImportsAlphabetically", false)
		if byPlace := slices.Compare(place(a), place(b)); byPlace != 0 || isUnsorted {
			return byPlace
		}
		return m.compareNames(a, b)
	}
	apart := func(a, b Import) bool {
		option := "separated"
		if a.Static && b.Static && inOwnSection {
			option = "separatedStaticGroups"
		}
		return m.Flag(option, false) && !slices.Equal(place(a)[:2], place(b)[:2])
	}
	return Order{compare, apart}, cmp.Or(err, staticErr)
}

func (m *Module) compareNames(a, b Import) int {
	if !m.Flag("caseSensitive", true) {
		a.Name, b.Name = strings.ToLower(a.Name), strings.ToLower(b.Name)
	}
	if a.Static && b.Static && m.Flag("useContainerOrderingForStatic", false) {
		return cmp.Or(strings.Compare(container(a.Name), container(b.Name)), strings.Compare(a.Name, b.Name))
	}
	return strings.Compare(a.Name, b.Name)
}

func container(name string) string { return name[:max(strings.LastIndex(name, "."), 0)] }

func groupPatterns(groups []string) (patterns []*regexp.Regexp, err error) {
	for _, group := range groups {
		expression := "^" + regexp.QuoteMeta(strings.TrimSuffix(group, ".")+".")
		if group == "*" {
			expression = ""
		} else if strings.HasPrefix(group, "/") {
			expression = strings.Trim(group, "/")
		}
		pattern, err := regexp.Compile(expression)
		if err != nil {
			return nil, err
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}

// bestMatch is the index of the pattern whose match starts first, and then is longest. Without a match it is past them all.
func bestMatch(patterns []*regexp.Regexp, name string) int {
	best, bestSpan := len(patterns), []int{len(name) + 1, 0}
	for i, pattern := range patterns {
		if span := pattern.FindStringIndex(name); span != nil && cmp.Or(span[0]-bestSpan[0], bestSpan[1]-span[1]) < 0 {
			best, bestSpan = i, span
		}
	}
	return best
}

// customGroups are the groups of CustomImportOrder, for a file in a package.
type customGroups struct {
	pkg        string
	rules      []string
	patterns   map[string]*regexp.Regexp
	thirdParty *regexp.Regexp
}

// of returns the index of an import's rule, or the number of rules.
func (g customGroups) of(i Import) int {
	if static := slices.Index(g.rules, "STATIC"); i.Static && static >= 0 {
		return static
	}
	best, bestSpan := len(g.rules), []int{0, 0}
	for index, rule := range g.rules {
		if isSamePackage(rule, g.pkg, i.Name) {
			return index
		}
		if g.patterns[rule] == nil {
			continue
		}
		// Here the longest match wins, and then the first.
		span := g.patterns[rule].FindStringIndex(i.Name)
		if span != nil && cmp.Or(span[1]-span[0]-(bestSpan[1]-bestSpan[0]), bestSpan[0]-span[0]) > 0 {
			best, bestSpan = index, span
		}
	}
	if other := slices.Index(g.rules, "THIRD_PARTY_PACKAGE"); best == len(g.rules) && other >= 0 && g.thirdParty.MatchString(i.Name) {
		return other
	}
	return best
}

func (m *Module) customOrder(pkg string) (Order, error) {
	rules := strings.Fields(strings.NewReplacer("###", " ", ",", " ").Replace(m.Option("customImportOrderRules", "")))
	standard, err1 := regexp.Compile(m.Option("standardPackageRegExp", `^(java|javax)\.`))
	special, err2 := regexp.Compile(m.Option("specialImportsRegExp", `^$`))
	thirdParty, err3 := regexp.Compile(m.Option("thirdPartyPackageRegExp", `.*`))
	patterns := map[string]*regexp.Regexp{"STANDARD_JAVA_PACKAGE": standard, "SPECIAL_IMPORTS": special}
	group := customGroups{pkg, rules, patterns, thirdParty}.of
	compare := func(a, b Import) int {
		if byGroup := group(a) - group(b); byGroup != 0 || !m.Flag("sortImportsInGroupAlphabetically", false) {
			return byGroup
		}
		return slices.Compare(strings.Split(a.Name, "."), strings.Split(b.Name, "."))
	}
	apart := func(a, b Import) bool { return m.Flag("separateLineBetweenGroups", true) && group(a) != group(b) }
	return Order{compare, apart}, cmp.Or(err1, err2, err3)
}

// isSamePackage reports whether a rule is SAME_PACKAGE(n), and a name has the first n parts of the package.
func isSamePackage(rule, pkg, name string) bool {
	depth, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(rule, "SAME_PACKAGE("), ")"))
	if err != nil || depth < 1 {
		return false
	}
	first := func(name string) []string {
		parts := strings.Split(name, ".")
		return parts[:min(depth, len(parts))]
	}
	return slices.Equal(first(pkg), first(name))
}
