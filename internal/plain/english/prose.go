package english

import "strings"

// The kinds that correct a comment, a string or a document.

const (
	period    = `(?:(?:final|trailing|ending) )?(?:periods?|full[- ]?stops?|dot)`
	atItsEnd  = `(?: (?:at|to|on) (?:the )?end(?: of (?:the |this |an? |each )?(?:sentence|line|comment|description)s?)?)?`
	thisPiece = `(?:this|that|these|the) (?:(?:extra|second|first) )?words?`
)

var addPeriod = kind{
	forms(wanted(the+period+atItsEnd), either(
		`(?:(?:there )?should be )?(?:an? )?(?:periods?|full[- ]?stops?)`+atItsEnd,
		`end(?: (?:the |this )?(?:sentence|comment)s?| it| this)? (?:with|in) an? `+period)),
	means(AddPeriod),
}

var removePeriod = kind{forms(banned(the + period + atItsEnd)), means(RemovePeriod)}

var capitalize = kind{
	forms(either(`capitali[sz]e(?: it| this| the (?:first (?:letter|word)|sentence|comment))?`,
		`(?:start|begin)(?: (?:the |this )?(?:sentence|comment)s?)? with (?:a capital|an upper[- ]?case)(?: letter)?`)),
	means(Capitalize),
}

var serialComma = kind{forms(either(`(?:(?:use|add|missing) )?(?:an? |the )?(?:oxford|serial) commas?`)), means(AddSerialComma)}

var closeParenthesis = kind{
	forms(wanted(the+"(?:(?:closing|close|end) (?:parenthesis|paren|bracket)(?: \\))?|[`'\"]*\\)[`'\"]*)"),
		either(`(?:unbalanced|unclosed|unmatched) `+parentheses)),
	means(CloseParenthesis),
}

var removeWords = kind{forms(unwanted(thisPiece)), means(RemoveSelectedWords)}

const (
	tag     = "(?:[`\"]*@?(?P<tag>since)(?: (?P<version>\\d[\\d.]*))?[`\"]*(?: `?(?P<version>\\d[\\d.]*)`?)?)"
	tagNoun = `(?: (?:javadoc )?(?:tags?|annotations?|comment))?`
	forWhat = `(?: (?:for|on|to) (?:the |this |a )?(?:(?:new|public|protected|api) )*(?:api|\w+))?`
)

var addTag = kind{
	forms(wanted(the+tag+tagNoun+forWhat), either(
		tag+tagNoun,
		`(?:mark|tag|annotate)(?: it| this|(?: the| this)? new \w+(?: \w+)?)?(?: with| as)? `+the+tag+tagNoun,
		subject+should+` (?:have|be) `+the+tag+tagNoun)),
	func(w words) Intent {
		if !w.has("version") && strings.EqualFold(w.text, "since") {
			return nil
		}
		return SetSince{strings.TrimSuffix(w.groups["version"], ".")}
	},
}

var removeTag = kind{
	forms(banned(the + "`?@(?P<tag>since|author|version)`?" + tagNoun + `(?: (?:in|on|for) (?:\w+ )?(?:\w+ )?\w+)?`)),
	func(w words) Intent { return RemoveTag{w.word("tag")} },
}

const nonNLS = "[`\"]*(?:// ?)?\\$?non[-_]nls(?:-(?:\\d|<n>))?\\$?[`\"]*(?: (?:comment|tag|marker|suppression)s?)?"

var untranslated = kind{
	forms(wanted(the+nonNLS+atItsEnd), either(
		`(?:suppress|silence) `+the+`(?:warnings? (?:for|about) )?non-externali[sz]ed strings?(?: warnings?)?`)),
	means(MarkUntranslated),
}
