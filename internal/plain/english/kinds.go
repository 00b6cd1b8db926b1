package english

// kinds are tried in order, so those that name one construct stand before those that take any code.
var kinds = append(namedDefects(),
	removeBlankLine,
	addBlankLine,
	finalNewline,
	trailingSpace,
	tabsToSpaces,
	removeSpace,
	addSpace,
	removeSemicolon,
	addSemicolon,
	removeThis,
	addBraces,
	removeParentheses,
	removeBraces,
	removeCast,
	removeThrows,
	removeElse,
	diamond,
	emptiness,
	staticImport,
	importClass,
	removeModifier,
	addModifier,
	constant,
	addAnnotation,
	logLevel,
	inlineVariable,
	rename,
	repeatedWord,

	removePiece,
	removeLines,
	sed,
	substitution,
	replacement,
	ruleName,
)

// means is the intent of a kind whose words hold no details.
func means(intent Simple) func(words) Intent { return func(words) Intent { return intent } }
