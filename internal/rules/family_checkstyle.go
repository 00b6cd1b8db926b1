package rules

// checkstyleRules are about how code is written down: its layout, the order of its modifiers and imports, and its names.
var checkstyleRules = []*rule{
	&arrayTypeStyle,
	&avoidStarImport,
	&emptyForIteratorPad,
	&emptyLineSeparator,
	&fileTabCharacter,
	&genericWhitespace,
	&importOrder,
	&indentation,
	&leftCurly,
	&lineLength,
	&methodParamPad,
	&modifierOrder,
	&noWhitespaceAfter,
	&noWhitespaceBefore,
	&oneStatementPerLine,
	&operatorWrap,
	&parenPad,
	&rightCurly,
	&separatorWrap,
	&singleSpaceSeparator,
	&typecastParenPad,
	&upperEll,
	&whitespaceAfter,
	&whitespaceAround,
}
