package java

import (
	"slices"
	"strings"

	"reviewfix/internal/syntax"
)

// jdkExceptions maps the common exceptions of the JDK to their qualified names and their superclasses.
var jdkExceptions = func() map[string]jdkException {
	exceptions := map[string]jdkException{}
	for superclass, classes := range map[string]string{
		"":          "lang.Throwable",
		"Throwable": "lang.Exception lang.Error",
		"Error":     "lang.AssertionError lang.LinkageError lang.VirtualMachineError",
		"Exception": `lang.RuntimeException lang.ReflectiveOperationException lang.InterruptedException lang.CloneNotSupportedException
			io.IOException sql.SQLException text.ParseException net.URISyntaxException security.GeneralSecurityException
			util.concurrent.ExecutionException util.concurrent.TimeoutException`,
		"RuntimeException": `lang.IllegalArgumentException lang.IllegalStateException lang.UnsupportedOperationException lang.SecurityException
			lang.NullPointerException lang.ClassCastException lang.ArithmeticException lang.IndexOutOfBoundsException lang.ArrayStoreException
			io.UncheckedIOException util.NoSuchElementException util.ConcurrentModificationException util.MissingResourceException`,
		"ReflectiveOperationException": `lang.ClassNotFoundException lang.IllegalAccessException lang.InstantiationException
			lang.NoSuchFieldException lang.NoSuchMethodException lang.reflect.InvocationTargetException`,
		"IOException": `io.FileNotFoundException io.EOFException io.UnsupportedEncodingException io.InterruptedIOException
			net.MalformedURLException net.UnknownHostException net.SocketException`,
		"GeneralSecurityException":  "security.NoSuchAlgorithmException security.NoSuchProviderException security.SignatureException security.KeyException",
		"KeyException":              "security.InvalidKeyException",
		"InterruptedIOException":    "net.SocketTimeoutException",
		"IllegalArgumentException":  "lang.NumberFormatException",
		"IndexOutOfBoundsException": "lang.ArrayIndexOutOfBoundsException lang.StringIndexOutOfBoundsException",
		"LinkageError":              "lang.NoClassDefFoundError lang.ExceptionInInitializerError",
		"VirtualMachineError":       "lang.OutOfMemoryError lang.StackOverflowError lang.InternalError",
	} {
		for _, class := range strings.Fields(classes) {
			exceptions[SimpleName(class)] = jdkException{"java." + class, superclass}
		}
	}
	return exceptions
}()

type jdkException struct{ class, superclass string }

// JDKException returns the simple name of the common exception of the JDK that a type names. It is empty for any other.
func JDKException(n *syntax.Node) string {
	name := SimpleName(n.Text())
	if exception, found := jdkExceptions[name]; found && Refers(n, exception.class) {
		return name
	}
	return ""
}

// Extends tells whether one type of exception is, or is a subclass of, another.
func Extends(exception, superclass *syntax.Node) Verdict {
	target := JDKException(superclass)
	for seen := map[*syntax.Node]bool{}; exception != nil && !seen[exception]; {
		if Same(exception, superclass) || target == "Throwable" {
			return Yes
		}
		if name := JDKException(exception); name != "" {
			return jdkExtends(name, superclass)
		}
		seen[exception] = true
		exception = First(TypeNamed(exception.Tree, SimpleName(exception.Text())).Child("superclass"))
	}
	return Maybe
}

// jdkExtends relies on the table holding every superclass of each exception in it.
func jdkExtends(name string, superclass *syntax.Node) Verdict {
	for ; name != ""; name = jdkExceptions[name].superclass {
		if name == JDKException(superclass) {
			return Yes
		}
		if name == SimpleName(superclass.Text()) {
			return Maybe
		}
	}
	return No
}

// IsUnchecked reports whether the file shows that a type is a RuntimeException or an Error.
func IsUnchecked(exception *syntax.Node) bool {
	for depth := 0; exception != nil && depth < maxConstantSteps; depth++ {
		for name := JDKException(exception); name != ""; name = jdkExceptions[name].superclass {
			if name == "RuntimeException" || name == "Error" {
				return true
			}
		}
		exception = First(TypeNamed(exception.Tree, SimpleName(exception.Text())).Child("superclass"))
	}
	return false
}

// SurelyThrows reports whether the file shows that the body of a try statement can throw a class, so that a clause
// for it compiles: the body throws a new one, or calls a method of the file that declares it, a subclass or a superclass.
func SurelyThrows(statement, class *syntax.Node) bool {
	var throws func(n *syntax.Node) bool
	throws = func(n *syntax.Node) bool {
		switch {
		case n.Is("lambda_expression", "class_body", "try_statement", "try_with_resources_statement"):
			return false
		case n.Is("throw_statement") && First(n).Is("object_creation_expression") && Extends(First(n).Child("type"), class) == Yes:
			return true
		case n.Is("method_invocation") && slices.ContainsFunc(Callee(n).ChildOfKind("throws").NamedChildren(), func(declared *syntax.Node) bool {
			return Extends(declared, class) == Yes || TypeWritten(declared).Is("Exception", "Throwable") && isThrown(class)
		}):
			return true
		}
		return slices.ContainsFunc(n.Children, throws)
	}
	return throws(statement.Child("body"))
}

// isThrown reports whether the type in a test is known to be a class of exceptions, and no interface.
func isThrown(class *syntax.Node) bool {
	return JDKException(class) != "" || slices.ContainsFunc(MentionsIn(Member(class), SimpleName(class.Text())), func(mention *syntax.Node) bool {
		return mention.Parent.Is("throws") || mention.Parent.Parent.Is("throw_statement")
	})
}

// IsCaught reports whether a node stands in the body of a try statement, of the same function, that has a catch clause.
func IsCaught(n *syntax.Node) bool {
	for ; n != nil && !n.Is(FunctionKinds...); n = n.Parent {
		if n.Field == "body" && n.Parent.ChildOfKind("catch_clause") != nil {
			return true
		}
	}
	return false
}
