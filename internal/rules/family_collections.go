package rules

// collectionRules are about arrays and collections.
var collectionRules = []*rule{
	&arrayIdentity,
	&arrayToString,
	&exposedArray,
	&looseCoupling,
	&optimizableToArrayCall,
	&useCollectionIsEmpty,
	&wrongMapIterator,
}
