package rules

// numberRules are about arithmetic and boxed numbers.
var numberRules = []*rule{
	&absoluteValueOfHash,
	&averageCouldOverflow,
	&avoidDecimalLiteralsInBigDecimalConstructor,
	&badCheckForOdd,
	&bigIntegerInstantiation,
	&boxedPrimitiveForCompare,
	&boxedPrimitiveForParsing,
	&boxingImmediatelyUnboxed,
	&compareObjectsWithEquals,
	&comparisonWithNaN,
	&integerDivisionCastToDouble,
	&integerMultiplyCastToLong,
	&primitiveWrapperInstantiation,
	&randomUsedOnlyOnce,
	&unboxingImmediatelyReboxed,
	&unnecessaryBoxing,
	&useUnderscoresInNumericLiterals,
	&wrapperIdentity,
}
