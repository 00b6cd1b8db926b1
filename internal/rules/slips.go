package rules

import (
	"regexp"

	"reviewfix/internal/java"
	"reviewfix/internal/java/pattern"
)

var comparisonWithNaN = rewriting(Doc{
	PMD:      []string{"ComparisonWithNaN"},
	SpotBugs: []string{"FE_TEST_IF_EQUAL_TO_NOT_A_NUMBER"},
	Summary:  "Tests for NaN with `isNaN`, since NaN equals nothing.",
	Before: `
boolean isUnknown(double value) {
    return value == Double.NaN;
}`,
	After: `
boolean isUnknown(double value) {
    return Double.isNaN(value);
}`,
	Safety:  Unsafe,
	Changes: "NaN is now recognized.",
}, "Use `isNaN`", "NaN is then recognized",
	rewrite{from: "$x == java.lang.Double.NaN", to: "java.lang.Double.isNaN($x)"},
	rewrite{from: "$x != java.lang.Double.NaN", to: "!java.lang.Double.isNaN($x)"},
	rewrite{from: "$x == java.lang.Float.NaN", to: "java.lang.Float.isNaN($x)"},
	rewrite{from: "$x != java.lang.Float.NaN", to: "!java.lang.Float.isNaN($x)"},
)

var classCastExceptionWithToArray = rewriting(Doc{
	PMD:      []string{"ClassCastExceptionWithToArray"},
	SpotBugs: []string{"BC_IMPOSSIBLE_DOWNCAST_OF_TOARRAY"},
	Summary:  "Asks a collection for an array of the right type, instead of casting its `Object[]`.",
	Before: `
String[] array(List<String> names) {
    return (String[]) names.toArray();
}`,
	After: `
String[] array(List<String> names) {
    return names.toArray(new String[0]);
}`,
	Safety:   Unsafe,
	Changes:  "The code no longer throws a `ClassCastException`.",
	Declines: "The type of the elements is generic.",
}, "Give `toArray` the type", "the code then no longer throws",
	rewrite{from: "($T[]) $all.toArray()", to: "$all.toArray(new $T[0])", when: func(holes pattern.Holes) bool {
		return !holes["$T"].Is("generic_type") && java.TypeParameterOf(holes["$T"], holes["$T"].Text()) == nil
	}},
)

var stringBufferInstantiationWithChar = rewriting(Doc{
	PMD:     []string{"StringBufferInstantiationWithChar"},
	Summary: "Appends a character that the builder's constructor took for its capacity.",
	Before: `
StringBuilder list() {
    return new StringBuilder('[');
}`,
	After: `
StringBuilder list() {
    return new StringBuilder().append('[');
}`,
	Safety:  Unsafe,
	Changes: "The text now starts with the character.",
}, "Append the character, which the constructor takes for a capacity", "the text then starts with it",
	rewrite{from: "new $Builder($char)", to: "new $Builder().append($char)", when: func(holes pattern.Holes) bool {
		return java.TypeWritten(holes["$Builder"]).Is("StringBuilder", "StringBuffer") && java.TypeOf(holes["$char"]).Is("char", "")
	}},
)

var dontCallThreadRun = rewriting(Doc{
	PMD:      []string{"DontCallThreadRun"},
	SpotBugs: []string{"RU_INVOKE_RUN"},
	Summary:  "Starts a new thread, instead of running its code in this one.",
	Before: `
void later(Runnable job) {
    new Thread(job).run();
}`,
	After: `
void later(Runnable job) {
    new Thread(job).start();
}`,
	Safety:   Unsafe,
	Changes:  "The code runs in another thread, and the caller does not wait for it.",
	Declines: "The thread is not created here, so that it may be run twice.",
}, "Start the thread", "its code then runs beside the caller's",
	rewrite{from: "$thread.run()", to: "$thread.start()", when: func(holes pattern.Holes) bool {
		thread := holes["$thread"]
		variable := java.Resolve(thread)
		isNew := thread.Is("object_creation_expression") ||
			variable.IsLocal() && variable.Value.Is("object_creation_expression") && len(java.MentionsIn(variable.Scope, "run")) == 1
		return isNew && mayBeA("$thread", "java.lang.Thread")(holes)
	}},
)

var useNotifyAll = rewriting(Doc{
	PMD:      []string{"UseNotifyAllInsteadOfNotify"},
	SpotBugs: []string{"NO_NOTIFY_NOT_NOTIFYALL"},
	Summary:  "Wakes all threads that wait, instead of any one.",
	Before: `
boolean done;

public synchronized void finish() {
    done = true;
    notify();
}`,
	After: `
boolean done;

public synchronized void finish() {
    done = true;
    notifyAll();
}`,
	Safety:  Unsafe,
	Changes: "A thread that waits outside a loop goes on although its condition may not hold.",
}, "Wake all waiting threads", "each must then test its condition again",
	rewrite{from: "notify()", to: "notifyAll()"},
	rewrite{from: "$lock.notify()", to: "$lock.notifyAll()"},
)

var simpleDateFormatNeedsLocale = rewriting(Doc{
	PMD:     []string{"SimpleDateFormatNeedsLocale"},
	Summary: "Gives a date format of digits the locale `Locale.ROOT`.",
	Before: `
DateFormat day() {
    return new SimpleDateFormat("yyyy-MM-dd");
}`,
	After: `
DateFormat day() {
    return new SimpleDateFormat("yyyy-MM-dd", Locale.ROOT);
}`,
	Safety:   Unsafe,
	Changes:  "The digits and the calendar no longer depend on the default locale.",
	Declines: "The format is no literal, or has names of months or days, for which the reader's locale may be meant.",
}, "Format with `Locale.ROOT`", "the digits and the calendar then no longer depend on the default locale",
	rewrite{from: "new $Format($text)", to: "new $Format($text, java.util.Locale.ROOT)", when: func(holes pattern.Holes) bool {
		format, isLiteral := java.Quoted(holes["$text"])
		return java.Refers(holes["$Format"], "java.text.SimpleDateFormat") && isLiteral && !localDatePart.MatchString(format)
	}},
)

var localDatePart = regexp.MustCompile(`MMM|LLL|[EGawWYz]`)
