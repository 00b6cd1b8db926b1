package syntax

import (
	"reflect"
	"sync"
)

type derivedKey struct {
	node *Node
	kind reflect.Type
}

// Derived returns what build makes of a node, and builds it once for as long as the tree lives.
// The type T tells the values of one node apart, so each use needs a type of its own.
func Derived[T any](node *Node, build func(*Node) T) T {
	key := derivedKey{node, reflect.TypeFor[T]()}
	value, found := node.Tree.derived.Load(key)
	if !found {
		value, _ = node.Tree.derived.LoadOrStore(key, sync.OnceValue(func() T { return build(node) }))
	}
	return value.(func() T)()
}
