package plain

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/rules"
	"reviewfix/repair"
)

// defectName is how reviewers name the defect that one of some built-in rules fixes. The first rule that fits answers.
type defectName struct {
	rules string
	forms []string
}

// asked lists the ways to ask for an idiom, with or without what it replaces.
func asked(idiom string) []string {
	return either(`(?:(?:use|call|check|(?:(?:it|this) )?` + should + ` be(?: (?:replaced|simplified) (?:by|with|to))?|(?:change|replace|convert|switch)(?: it| this)? (?:to|with)) )?` +
		`(?:an? |the )?` + idiom + replaced + `(?: to (?:check|test) (?:for emptiness|(?:if|whether) (?:it|the \w+) is empty))?`)
}

const replaced = "(?:,? (?:instead of|rather than|over|not) (?:the |an? |new )?(?:`[^`]+`|[\\w=!]+)(?: ?[=!<>]+ ?\\d*| check| comparison| constructor| loop| call)?)?"

// call matches a method's name, as prose or as code, with or without brackets.
func call(name string) string { return "`?\\.?" + name + "(?:\\((?:\\.\\.\\.)?\\))?`?" }

var defectNames = []defectName{
	{"UseCollectionIsEmpty", asked("`?!?" + call("isEmpty"))},
	{"InefficientEmptyStringCheck", either(`(?:avoid|don'?t use|do not use) ` + call("trim") + ` (?:to check|when checking) for (?:emptiness|(?:an? )?(?:empty|blank) strings?)`)},
	{"UseEqualsToCompareStrings", slices.Concat(asked(call("equals")+`(?: (?:for|to compare|on) strings| for string comparisons?)?`), either(
		`compare strings (?:with|using) `+call("equals")+replaced,
		"(?:don'?t|do not|never) (?:compare strings (?:with|using) `?[=!]=`?|use `?[=!]=`? (?:for|on|with|to compare) strings)",
		"strings (?:should|must) be compared (?:with|using) "+call("equals")+replaced))},
	{"LiteralsFirstInComparisons", either(
		`(?:(?:put|position|place|have) )?(?:the )?(?:string )?(?:literal|constant)s? (?:should (?:go|come|be) )?(?:first|on the left(?: side)?)(?: in (?:the )?comparisons?)?`,
		`call `+call("equals")+` on the (?:string )?(?:literal|constant)`, `(?:flip|swap|reverse|invert) (?:the |this )?(?:`+call("equals")+`|string comparison)`)},
	{"EqualsNull", slices.Concat(asked("`?[=!]= ?null`?"), banned(the+"`\\.?equals\\(null\\)`"))},
	{"PrimitiveWrapperInstantiation BigIntegerInstantiation", slices.Concat(
		asked(call(`(?:(?:Integer|Long|Short|Byte|Double|Float|Boolean|Character)\.)?valueOf`)), asked("`?Big(?:Integer|Decimal)\\.(?:ZERO|ONE|TEN)`?"))},
	{"PrimitiveWrapperInstantiation", banned(the + "`?new " + call("(?:Integer|Long|Short|Byte|Double|Float|Boolean|Character)"))},
	{"AvoidDecimalLiteralsInBigDecimalConstructor", slices.Concat(asked(call(`BigDecimal\.valueOf`)), asked("`?(?:BigDecimal )?String`? constructor"))},
	{"StringInstantiation", banned(the + call("new String"))},
	{"UselessStringValueOf", banned(the + call(`String\.valueOf`))},
	{"UseIndexOfChar", asked("(?:`?(?:last)?indexOf\\(char\\)`?|char(?:acter)? (?:literal|overload|version))")},
	{"UnnecessaryCaseChange", asked(call("equalsIgnoreCase"))},
	{"ConsecutiveLiteralAppends", either(`(?:merge|combine|join) ` + the + `(?:two |consecutive |literal )*` + call("appends?") + `(?: calls)?`)},
	{"InefficientStringBuffering", slices.Concat(banned(the+`(?:string )?concatenation in(?:side)? `+the+call("(?:append|StringBuilder|StringBuffer)")),
		either(`(?:don'?t|do not) concatenate(?: strings)? in(?:side)? `+the+call("append"), `(?:chain|use (?:chained|separate|two)) `+the+call("appends?")+`(?: calls)?`))},
	{"CollapsibleIfStatements", slices.Concat(asked("single `?if`?(?: statement)?"), either(
		`(?:merge|combine|collapse|join) `+the+"(?:two |nested )*(?:`?if`?'?s?(?: statements?| conditions| blocks)?|conditions)(?: into one| with (?:`?&&`?|the (?:enclosing|outer|inner|nested) one))?",
		the+"(?:two |nested )*(?:`?if`?'?s?(?: statements?)?|conditions) "+should+` be (?:merged|combined|collapsed)(?: into one)?`,
		"collapsible `?if`?(?: statements?)?", "(?:merge|combine) (?:it |this )?with the (?:enclosing|outer|inner|nested) `?if`?"))},
	{"SimplifyBooleanReturns", either(`return `+the+`(?:boolean )?(?:condition|expression)(?:'s value)?(?: directly)?`, `simplify `+the+`boolean returns?`)},
	{"SimplifyBooleanExpressions", slices.Concat(banned(the+"(?:[`\"]*[=!]= ?(?:true|false)[`\"]*|comparison (?:to|with) `?(?:true|false)`?)"), either(
		"(?:no need to|don'?t|do not) compare(?: booleans?)? (?:to|with|against) `?(?:true|false)`?", `simplify `+the+`boolean (?:expression|comparison)`))},
	{"SimplifyBooleanReturns SimplifyBooleanExpressions SimplifiedTernary SimplifyConditional", either(`simplify(?: it| this)?`, `(?:(?:it|this) )?`+should+` be simplified`)},
	{"SimplifyConditional", slices.Concat(banned(the+"null[- ]check (?:before|with) `?instanceof`?"),
		either("no need to check for null before `?instanceof`?", "`?instanceof`? (?:already )?(?:handles|covers|checks for) `?null`?(?: already)?"))},
	{"NonExhaustiveSwitch", append(wanted(the+defaultCase+"(?: (?:to|in) (?:the|this) switch)?"),
		the+"`?switch`?(?: statement)? (?:needs|lacks|has no|is missing|should have) "+the+defaultCase)},
	{"EmptyControlStatement", slices.Concat(unwanted(the+emptyStatement), either(emptyStatement))},
	{"ForLoopShouldBeWhileLoop", asked("`?while`?(?: loop)?")},
	{"ForLoopCanBeForeach", asked("(?:for[- ]each(?: loop)?|foreach loop|enhanced `?for`?(?:[- ]loop)?)")},
	{"IdenticalCatchBranches", slices.Concat(asked("multi-?[ ]?catch"), either(`(?:merge|combine|collapse) `+the+"(?:two |identical )*`?catch`?(?:es| blocks| clauses| branches)"))},
	{"UnnecessaryReturn", unwanted(the + "(?:empty |trailing |final )?`?return;?`?(?: statement)?")},
	{"UselessParentheses", banned(the + parentheses)},
	{"UnnecessaryModifier", unwanted(the + `modifiers?`)},
	{"UnnecessaryConstructor", unwanted(the + `(?:empty|default) constructor`)},
	{"OneDeclarationPerLine", either(`(?:(?:use|only) )?one (?:variable )?(?:declaration|variable) per line`)},
	{"PreserveStackTrace", either(`(?:preserve|keep|pass|include|chain) ` + the + `(?:original |root )?(?:stack ?trace|cause)`)},
	{"LooseCoupling", asked(`interface(?: type)?`)},
	{"LocalVariableNamingConventions", asked(`(?:lower ?)?camel[- ]?case`)},
	{"AvoidInstanceofChecksInCatchClause", slices.Concat(banned(the+"`?instanceof`?(?: checks?)? in (?:an? |the )?`?catch`?(?: block| clause)?"),
		asked("(?:separate|own|dedicated) `?catch`?(?: blocks?| clauses?)?"))},
	{"UnnecessaryConversionTemporary", asked(call(`(?:Integer|Long|Short|Byte|Double|Float|Boolean|Character)\.toString`))},
	{"UnsynchronizedStaticFormatter", either("`?(?:Simple)?DateFormat`? (?:is not|isn'?t) thread[- ]?safe")},
}

const defaultCase = "`?default:?`?(?: case| branch| label| clause)?"

const emptyStatement = "empty `?(?:if|else|finally|try|while|for|switch|synchronized|block)`?(?: block| statement| branch| loop)?"

// ruleName takes a rule's own name, in one word or several.
var ruleName = kind{forms(either("(?:(?:fix|pmd|spotbugs|checkstyle):? )*`?(?P<rule>\\w[\\w ]{7,60}?)`?(?: violation| warning)?")),
	func(s *site, w words) (repair.Candidate, error) {
		if w.isOpenQuestion() {
			return refuse(errOtherKind)
		}
		return s.byRule(strings.ReplaceAll(w.groups["rule"], " ", ""))
	}}

// namedDefects gives a kind for each entry of defectNames.
func namedDefects() (kinds []kind) {
	for _, name := range defectNames {
		kinds = append(kinds, kind{forms(name.forms), func(s *site, w words) (repair.Candidate, error) {
			if w.isOpenQuestion() && strings.Count(w.text, " ") > 1 {
				return refuse(errOtherKind)
			}
			candidate, err := s.byRule(strings.Fields(name.rules)...)
			if errors.Is(err, errOtherKind) && name.rules == "CollapsibleIfStatements" && s.last < s.lines.Count() {
				// The rule looks for the inner statement, and reviewers also mark the outer.
				return s.byRuleAt(s.line(s.last+1), name.rules)
			}
			return candidate, err
		}})
	}
	return kinds
}

// vetoes are the reasons of a rule that has found the place and sees harm in the edit.
var vetoes = regexp.MustCompile(`^(?:side-effects|framework):`)

// byRule asks built-in rules about the marked lines. Where none has a fix, another kind may try.
func (s *site) byRule(names ...string) (repair.Candidate, error) {
	return s.byRuleAt(s.marked, names...)
}

func (s *site) byRuleAt(place extent, names ...string) (repair.Candidate, error) {
	request := s.request
	request.Defect = repair.Defect{
		Origin: repair.Reviewer, Path: request.Defect.Path, Start: place.start, End: place.end,
		StartLine: s.lines.At(place.start), EndLine: s.lines.At(max(place.start, place.end-1)),
	}
	for _, name := range names {
		switch answer := rules.Run(name, request); {
		case len(answer.Candidates) > 0:
			return answer.Candidates[0], nil
		case vetoes.MatchString(answer.Reason):
			return refuse(declined(answer.Reason))
		}
	}
	return refuse(errOtherKind)
}
