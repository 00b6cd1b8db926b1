package english

import (
	"slices"
	"strings"
)

// defectName is how reviewers name the defect that one of some built-in rules fixes.
type defectName struct {
	rules string
	forms []string
}

// asked lists the ways to ask for an idiom, with or without what it replaces.
func asked(idiom string) []string {
	return either(`(?:(?:use|call|check|(?:(?:it|this) )?` + should + ` be(?: (?:replaced|simplified) (?:by|with|to))?|` +
		`(?:change|replace|convert|switch)(?: it| this)? (?:to|with)) )?(?:an? |the )?` + idiom + replaced +
		`(?: to (?:check|test) (?:for emptiness|(?:if|whether) (?:it|the \w+) is empty))?`)
}

const (
	replaced = "(?:,? (?:instead of|rather than|over|not) (?:the |an? |new )?(?:`[^`]+`|[\\w=!]+)" +
		`(?: ?[=!<>]+ ?\d*| check| comparison| constructor| loop| call)?)?`
	wrapper        = `(?:Integer|Long|Short|Byte|Double|Float|Boolean|Character)`
	defaultCase    = "`?default:?`?(?: case| branch| label| clause)?"
	emptyStatement = "empty `?(?:if|else|finally|try|while|for|switch|synchronized|block)`?(?: block| statement| branch| loop)?"
)

// call matches a method's name, as prose or as code, with or without brackets.
func call(name string) string { return "`?\\.?" + name + "(?:\\((?:\\.\\.\\.)?\\))?`?" }

var defectNames = []defectName{
	{"UseCollectionIsEmpty", asked("`?!?" + call("isEmpty"))},
	{"InefficientEmptyStringCheck", either(
		`(?:avoid|don'?t use|do not use) ` + call("trim") +
			` (?:to check|when checking) for (?:emptiness|(?:an? )?(?:empty|blank) strings?)`)},
	{"UseEqualsToCompareStrings", append(asked(call("equals")+`(?: (?:for|to compare|on) strings| for string comparisons?)?`),
		`compare strings (?:with|using) `+call("equals")+replaced,
		"(?:don'?t|do not|never) (?:compare strings (?:with|using) `?[=!]=`?|use `?[=!]=`? (?:for|on|with|to compare) strings)",
		"strings (?:should|must) be compared (?:with|using) "+call("equals")+replaced)},
	{"LiteralsFirstInComparisons", either(
		`(?:(?:put|position|place|have) )?(?:the )?(?:string )?(?:literal|constant)s? (?:should (?:go|come|be) )?`+
			`(?:first|on the left(?: side)?)(?: in (?:the )?comparisons?)?`,
		`call `+call("equals")+` on the (?:string )?(?:literal|constant)`,
		`(?:flip|swap|reverse|invert) (?:the |this )?(?:`+call("equals")+`|string comparison)`)},
	{"EqualsNull", slices.Concat(asked("`?[=!]= ?null`?"), banned(the+"`\\.?equals\\(null\\)`"))},
	{"PrimitiveWrapperInstantiation BigIntegerInstantiation", slices.Concat(
		asked(call(`(?:`+wrapper+`\.)?valueOf`)), asked("`?Big(?:Integer|Decimal)\\.(?:ZERO|ONE|TEN)`?"))},
	{"PrimitiveWrapperInstantiation", banned(the + "`?new " + call(wrapper))},
	{"AvoidDecimalLiteralsInBigDecimalConstructor", slices.Concat(
		asked(call(`BigDecimal\.valueOf`)), asked("`?(?:BigDecimal )?String`? constructor"))},
	{"StringInstantiation", banned(the + call("new String"))},
	{"UselessStringValueOf", banned(the + call(`String\.valueOf`))},
	{"UseIndexOfChar", asked("(?:`?(?:last)?indexOf\\(char\\)`?|char(?:acter)? (?:literal|overload|version))")},
	{"UnnecessaryCaseChange", asked(call("equalsIgnoreCase"))},
	{"ConsecutiveLiteralAppends", either(
		`(?:merge|combine|join) ` + the + `(?:two |consecutive |literal )*` + call("appends?") + `(?: calls)?`)},
	{"InefficientStringBuffering", append(
		banned(the+`(?:string )?concatenation in(?:side)? `+the+call("(?:append|StringBuilder|StringBuffer)")),
		`(?:don'?t|do not) concatenate(?: strings)? in(?:side)? `+the+call("append"),
		`(?:chain|use (?:chained|separate|two)) `+the+call("appends?")+`(?: calls)?`)},
	{"CollapsibleIfStatements", append(asked("single `?if`?(?: statement)?"),
		`(?:merge|combine|collapse|join) `+the+"(?:two |nested )*(?:`?if`?'?s?(?: statements?| conditions| blocks)?|conditions)"+
			"(?: into one| with (?:`?&&`?|the (?:enclosing|outer|inner|nested) one))?",
		the+"(?:two |nested )*(?:`?if`?'?s?(?: statements?)?|conditions) "+should+` be (?:merged|combined|collapsed)(?: into one)?`,
		"collapsible `?if`?(?: statements?)?",
		"(?:merge|combine) (?:it |this )?with the (?:enclosing|outer|inner|nested) `?if`?")},
	{"SimplifyBooleanReturns", either(
		`return `+the+`(?:boolean )?(?:condition|expression)(?:'s value)?(?: directly)?`,
		`simplify `+the+`boolean returns?`)},
	{"SimplifyBooleanExpressions", append(banned(the+"(?:[`\"]*[=!]= ?(?:true|false)[`\"]*|comparison (?:to|with) `?(?:true|false)`?)"),
		"(?:no need to|don'?t|do not) compare(?: booleans?)? (?:to|with|against) `?(?:true|false)`?",
		`simplify `+the+`boolean (?:expression|comparison)`)},
	{"SimplifyBooleanReturns SimplifyBooleanExpressions SimplifiedTernary SimplifyConditional", either(
		`simplify(?: it| this)?`,
		`(?:(?:it|this) )?`+should+` be simplified`)},
	{"SimplifyConditional", append(banned(the+"null[- ]check (?:before|with) `?instanceof`?"),
		"no need to check for null before `?instanceof`?",
		"`?instanceof`? (?:already )?(?:handles|covers|checks for) `?null`?(?: already)?")},
	{"NonExhaustiveSwitch", append(wanted(the+defaultCase+"(?: (?:to|in) (?:the|this) switch)?"),
		the+"`?switch`?(?: statement)? (?:needs|lacks|has no|is missing|should have) "+the+defaultCase)},
	{"EmptyControlStatement", append(unwanted(the+emptyStatement), emptyStatement)},
	{"ForLoopShouldBeWhileLoop", asked("`?while`?(?: loop)?")},
	{"ForLoopCanBeForeach", asked("(?:for[- ]each(?: loop)?|foreach loop|enhanced `?for`?(?:[- ]loop)?)")},
	{"IdenticalCatchBranches", append(asked("multi-?[ ]?catch"),
		`(?:merge|combine|collapse) `+the+"(?:two |identical )*`?catch`?(?:es| blocks| clauses| branches)")},
	{"UnnecessaryReturn", unwanted(the + "(?:empty |trailing |final )?`?return;?`?(?: statement)?")},
	{"UselessParentheses", banned(the + parentheses)},
	{"UnnecessaryModifier", unwanted(the + `modifiers?`)},
	{"ModifierOrder", either(`(?:wrong|incorrect|fix(?: the)?) (?:modifiers? order|order of(?: the)? modifiers)`,
		`(?:reorder|sort) `+the+`modifiers`, the+`modifiers are (?:out of|in the wrong) order`)},
	{"AvoidStarImport", append(banned(the+"(?:wild[- ]?card|star|`?\\*`?) imports?"), `(?:use )?(?:explicit|single[- ]class) imports`)},
	{"RedundantFieldInitializer", either(
		"no need to initiali[sz]e(?: it| this)? (?:to|with) `?(?:null|false|0|zero|(?:the|its) default(?: value)?)`?")},
	{"LambdaCanBeMethodReference", asked(`method ref(?:erence)?`)},
	{"UseTryWithResources CloseResource", asked(`try[- ]with[- ]resources?(?: block| statement)?`)},
	{"UnnecessaryConstructor", unwanted(the + `(?:empty|default) constructor`)},
	{"OneDeclarationPerLine", either(`(?:(?:use|only) )?one (?:variable )?(?:declaration|variable) per line`)},
	{"PreserveStackTrace", either(`(?:preserve|keep|pass|include|chain) ` + the + `(?:original |root )?(?:stack ?trace|cause)`)},
	{"LooseCoupling", asked(`interface(?: type)?`)},
	{"LocalVariableNamingConventions", asked(`(?:lower ?)?camel[- ]?case`)},
	{"AvoidInstanceofChecksInCatchClause", slices.Concat(
		banned(the+"`?instanceof`?(?: checks?)? in (?:an? |the )?`?catch`?(?: block| clause)?"),
		asked("(?:separate|own|dedicated) `?catch`?(?: blocks?| clauses?)?"))},
	{"UnnecessaryConversionTemporary", asked(call(wrapper + `\.toString`))},
	{"UnsynchronizedStaticFormatter", either("`?(?:Simple)?DateFormat`? (?:is not|isn'?t) thread[- ]?safe")},
}

// ruleName takes a rule's own name, in one word or several.
var ruleName = kind{
	forms(either("(?:(?:fix|pmd|spotbugs|checkstyle):? )*`?(?P<rule>\\w[\\w ]{7,60}?)`?(?: violation| warning)?")),
	func(w words) Intent {
		if w.isOpenQuestion() {
			return nil
		}
		return ApplyRule{[]string{strings.ReplaceAll(w.groups["rule"], " ", "")}}
	},
}

// namedDefects gives a kind for each entry of defectNames.
func namedDefects() (kinds []kind) {
	for _, name := range defectNames {
		kinds = append(kinds, kind{forms(name.forms), func(w words) Intent {
			if w.isOpenQuestion() && strings.Count(w.text, " ") > 1 {
				return nil
			}
			return ApplyRule{strings.Fields(name.rules)}
		}})
	}
	return kinds
}
