package rules

// collectionRules are about arrays and collections.
var collectionRules = []*rule{
	&arrayIdentity,
	&arrayIsStoredDirectly,
	&arrayToString,
	&avoidArrayLoops,
	&classCastExceptionWithToArray,
	&doubleBraceInitialization,
	&exposedField,
	&looseCoupling,
	&methodReturnsInternalArray,
	&optimizableToArrayCall,
	&unnecessaryVarargsArrayCreation,
	&useCollectionIsEmpty,
	&useShortArrayInitializer,
	&wrongMapIterator,
}
