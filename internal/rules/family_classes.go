package rules

// classRules are about classes, their members and their imports.
var classRules = []*rule{
	&constructorCallsOverridableMethod,
	&constructorThrow,
	&extendsObject,
	&fieldsAtStartOfClass,
	&finalParameterInAbstractMethod,
	&implicitFunctionalInterface,
	&innerClassShouldBeStatic,
	&missingOverride,
	&missingSerialVersionUID,
	&oneDeclarationPerLine,
	&protectedInFinalClass,
	&redundantFieldInitializer,
	&staleThreadWrite,
	&unnecessaryAnnotationValueElement,
	&unnecessaryConstructor,
	&unnecessaryFullyQualifiedName,
	&unnecessaryImport,
	&unnecessaryModifier,
	&unsafeGetResource,
	&unsynchronizedStaticFormatter,
	&uselessOverridingMethod,
}
