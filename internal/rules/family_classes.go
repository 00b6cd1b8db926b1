package rules

// classRules are about classes, their members and their imports.
var classRules = []*rule{
	&extendsObject,
	&finalParameterInAbstractMethod,
	&innerClassShouldBeStatic,
	&missingOverride,
	&missingSerialVersionUID,
	&oneDeclarationPerLine,
	&staleThreadWrite,
	&unnecessaryAnnotationValueElement,
	&unnecessaryConstructor,
	&unnecessaryFullyQualifiedName,
	&unnecessaryImport,
	&unnecessaryModifier,
	&unsafeGetResource,
	&unsynchronizedStaticFormatter,
}
