package rules

import (
	"reviewfix/internal/java/refactor"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var useUtilityClass = rule{
	Doc: Doc{
		PMD:        []string{"UseUtilityClass"},
		Checkstyle: []string{"HideUtilityClassConstructor"},
		Summary:    "Makes a class that has only static members `final`, and gives it a private constructor.",
		Before: `
package shop;

public class Example {
    public static int twice(int count) {
        return count * 2;
    }
}`,
		After: `
package shop;

public final class Example {
    private Example() {
    }

    public static int twice(int count) {
        return count * 2;
    }
}`,
		Safety:  Unsafe,
		Changes: "Reflection, and code outside the repository, can no longer create or extend the class.",
		Declines: "The project creates or extends the class, passes its class object on, or names it in a resource. " +
			"It or a member has an annotation, such as `@SpringBootApplication`, that is not known to be inert.",
	},
	shape: ofKind("class_declaration"),
	fix: func(class *syntax.Node, defect repair.Defect) repair.Answer {
		return refactored(refactor.HideConstructor(class, defect.Origin))
	},
	span: wholeNode,
}
