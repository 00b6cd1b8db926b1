package rules

// stringRules are about text: strings, builders, charsets and locales.
var stringRules = []*rule{
	&consecutiveLiteralAppends,
	&defaultEncoding,
	&formatStringUsesNewline,
	&inefficientEmptyStringCheck,
	&inefficientStringBuffering,
	&literalsFirstInComparisons,
	&stringInstantiation,
	&unnecessaryCaseChange,
	&unnecessaryConversionTemporary,
	&useEqualsToCompareStrings,
	&useIndexOfChar,
	&useLocaleWithCaseConversions,
	&useStandardCharsets,
	&uselessStringValueOf,
}
