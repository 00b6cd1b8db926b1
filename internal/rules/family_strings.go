package rules

// stringRules are about text: strings, builders, charsets and locales.
var stringRules = []*rule{
	&addEmptyString,
	&appendCharacterWithChar,
	&consecutiveAppendsShouldReuse,
	&consecutiveLiteralAppends,
	&defaultEncoding,
	&formatStringUsesNewline,
	&inefficientEmptyStringCheck,
	&inefficientStringBuffering,
	&literalsFirstInComparisons,
	&relianceOnDefaultCharset,
	&simpleDateFormatNeedsLocale,
	&stringBufferInstantiationWithChar,
	&stringInstantiation,
	&stringToString,
	&unnecessaryCaseChange,
	&unnecessaryConversionTemporary,
	&useEqualsToCompareStrings,
	&useIndexOfChar,
	&useLocaleWithCaseConversions,
	&useStandardCharsets,
	&useStringBufferLength,
	&uselessStringValueOf,
}
