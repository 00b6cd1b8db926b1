package plain

import (
	"slices"
	"strings"
	"unicode"

	"reviewfix/internal/java"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

const (
	primitives   = "boolean byte char short int long float double"
	javaKeywords = primitives + " abstract assert break case catch class const continue default do else enum extends final finally for goto if " +
		"implements import instanceof interface native new package private protected public return static strictfp super switch synchronized this " +
		"throw throws transient try void volatile while true false null"
	// keywords are the reserved words and built-in constants of the languages that reviewers write most.
	keywords = javaKeywords + " var yield let val def elif except lambda nonlocal pass raise and or not in is as " +
		"with async await None True False self func defer go range chan nil function typeof undefined"

	javaLang = "Object String StringBuilder StringBuffer CharSequence Boolean Byte Character Short Integer Long Float Double Number Math StrictMath System " +
		"Thread ThreadLocal Runnable Runtime Class ClassLoader Enum Record Void Iterable Comparable AutoCloseable Cloneable Throwable Error AssertionError " +
		"Exception RuntimeException IllegalArgumentException IllegalStateException NullPointerException UnsupportedOperationException ArithmeticException " +
		"IndexOutOfBoundsException ArrayIndexOutOfBoundsException ClassCastException NumberFormatException InterruptedException SecurityException " +
		"ClassNotFoundException ReflectiveOperationException CloneNotSupportedException Override Deprecated SuppressWarnings SafeVarargs FunctionalInterface"
)

// jdkClasses are those that reviewers name without their package.
var jdkClasses = map[string]string{
	"java.lang": javaLang,
	"java.util": "List ArrayList LinkedList Map HashMap LinkedHashMap TreeMap EnumMap Set HashSet LinkedHashSet TreeSet EnumSet Collection Collections " +
		"Queue Deque ArrayDeque SortedMap SortedSet Arrays Objects Optional Locale UUID Comparator Iterator NoSuchElementException",
	"java.util.concurrent":        "ConcurrentHashMap ConcurrentMap CopyOnWriteArrayList TimeUnit CompletableFuture ThreadLocalRandom",
	"java.util.concurrent.atomic": "AtomicBoolean AtomicInteger AtomicLong AtomicReference",
	"java.util.stream":            "Collectors Stream IntStream",
	"java.io":                     "IOException UncheckedIOException",
	"java.nio.charset":            "StandardCharsets",
	"java.nio.file":               "Files Paths",
	"java.math":                   "BigDecimal BigInteger RoundingMode",
}

func jdkPackage(class string) string {
	for pkg, classes := range jdkClasses {
		if among(class, classes) {
			return pkg
		}
	}
	return ""
}

func isCapitalized(word string) bool { return word != "" && unicode.IsUpper([]rune(word)[0]) }

// withKnownNames makes sure that the file can see each name that the edits bring. A class of the JDK gets its package if it needs one.
func (s *site) withKnownNames(edits []repair.Edit) ([]repair.Edit, error) {
	if s.tree == nil || s.isFragment() {
		return edits, nil
	}
	var all string
	for _, edit := range edits {
		all += edit.Text + "\n"
	}
	edits, written := slices.Clone(edits), s.dialect.Lex(all)
	for i, edit := range edits {
		if edit.Start < edit.End && s.isText(extent{edit.Start, edit.End}) || s.renames(edit) || strings.Contains(edit.Text, "import ") {
			continue
		}
		tokens := s.dialect.Lex(edit.Text)
		for j, token := range slices.Backward(tokens) {
			previous, next := tokenAt(tokens, j-1), tokenAt(tokens, j+1)
			if j == 0 {
				previous = s.before(edit.Start)
			}
			if j == len(tokens)-1 {
				next = s.after(edit.End)
			}
			if !isName(token.Text) || among(previous.Text, ". ::") || redeclares(written, token.Text) && previous.Text != "@" || s.isRenamed(token.Text, edits) {
				continue
			}
			qualifier, known := s.qualifierFor(token.Text, next.Text)
			if !known {
				return nil, declined("unknown-name: the file neither declares nor imports " + token.Text)
			}
			edits[i].Text = edits[i].Text[:token.Start] + qualifier + edits[i].Text[token.Start:]
		}
	}
	return edits, nil
}

// renames reports whether an edit gives a declaration another name.
func (s *site) renames(edit repair.Edit) bool {
	old := s.codeIn(extent{edit.Start, edit.End})
	return len(old) == 1 && isName(edit.Text) && s.declares(old[0])
}

func (s *site) isRenamed(name string, edits []repair.Edit) bool {
	return slices.ContainsFunc(edits, func(edit repair.Edit) bool { return edit.Text == name && s.renames(edit) })
}

// qualifierFor tells whether a name, which next follows, means something in the file, and what must stand before it for that.
func (s *site) qualifierFor(name, next string) (qualifier string, known bool) {
	switch {
	case among(name, keywords) || among(name, "java javax") && next == ".":
		return "", true
	case s.language == syntax.Go:
		// Another file of the package may declare a name, but not import one.
		return "", next != "." || s.mentions(name) || s.goImport(name) != nil
	case s.language == syntax.Python:
		return "", s.mentions(name) || next != "." && (next == "(" || isCapitalized(name) && name != strings.ToUpper(name)) || among(name, pythonBuiltins)
	case s.isInSight(name):
		return "", true
	case jdkPackage(name) != "":
		if s.importsAll(func(pkg string) bool { return pkg == jdkPackage(name) }) || jdkPackage(name) == "java.lang" {
			return "", true
		}
		return jdkPackage(name) + ".", true
	case isCapitalized(name) && name != strings.ToUpper(name):
		return "", s.importsAll(func(pkg string) bool { return !strings.HasPrefix(pkg, "java.") })
	}
	// A member may be inherited.
	owner := java.Owner(s.covering(s.marked))
	return "", next == "(" && len(java.Supertypes(owner)) > 0
}

const pythonBuiltins = "str bytes int float bool list dict set tuple object staticmethod classmethod property"

// isInSight reports whether a Java file has a name without a qualifier, other than as a local variable of another place.
func (s *site) isInSight(name string) bool {
	return len(java.Imports(s.tree, name)) > 0 || slices.ContainsFunc(java.Mentions(s.tree, name), func(mention *syntax.Node) bool {
		variable := java.Resolve(mention)
		return !mention.Previous().Is(".") && (!variable.IsLocal() || extent{variable.Name.Start, variable.Scope.End}.overlaps(s.marked))
	})
}

func (s *site) importsAll(matches func(pkg string) bool) bool {
	return slices.ContainsFunc(java.Imports(s.tree, "*"), func(imported java.Import) bool { return !imported.Static && matches(imported.Path) })
}
