package rules

// list holds every rule, by family and then by name.
var list = []*rule{
	// The core defect types.
	&avoidDecimalLiteralsInBigDecimalConstructor,
	&avoidInstanceofChecksInCatchClause,
	&bigIntegerInstantiation,
	&collapsibleIfStatements,
	&consecutiveLiteralAppends,
	&emptyControlStatement,
	&equalsNull,
	&finalFieldCouldBeStatic,
	&forLoopShouldBeWhileLoop,
	&immutableField,
	&inefficientEmptyStringCheck,
	&inefficientStringBuffering,
	&literalsFirstInComparisons,
	&nonExhaustiveSwitch,
	&primitiveWrapperInstantiation,
	&simplifyBooleanExpressions,
	&simplifyBooleanReturns,
	&simplifyConditional,
	&stringInstantiation,
	&unnecessaryCaseChange,
	&unnecessaryConversionTemporary,
	&unnecessaryImport,
	&unnecessaryReturn,
	&unnecessarySemicolon,
	&unsynchronizedStaticFormatter,
	&unusedLocalVariable,
	&useCollectionIsEmpty,
	&useEqualsToCompareStrings,
	&useIndexOfChar,
	&uselessStringValueOf,
	&variableCanBeInlined,

	// PMD's quickstart ruleset, and the defaults of the Maven and Gradle plugins.
	&assignmentInOperand,
	&controlStatementBraces,
	&forLoopCanBeForeach,
	&identicalCatchBranches,
	&localVariableNamingConventions,
	&logicInversion,
	&looseCoupling,
	&missingOverride,
	&oneDeclarationPerLine,
	&preserveStackTrace,
	&simplifiedTernary,
	&unnecessaryConstructor,
	&unnecessaryFullyQualifiedName,
	&unnecessaryModifier,
	&unusedPrivateField,
	&unusedPrivateMethod,
	&uselessParentheses,

	// SpotBugs patterns.

}
