package java

import (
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
