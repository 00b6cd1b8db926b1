package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewfix/internal/java"
	"reviewfix/internal/java/jdk"
	"reviewfix/internal/syntax"
	"reviewfix/repair"
)

var lambdaCanBeMethodReference = rule{
	Doc: Doc{
		PMD:     []string{"LambdaCanBeMethodReference"},
		Summary: "Names the method that a lambda only passes its parameters on to.",
		Before: `
void clean(List<String> names) {
    names.removeIf(name -> name.isEmpty());
}`,
		After: `
void clean(List<String> names) {
    names.removeIf(String::isEmpty);
}`,
		Safety:  Sometimes,
		Changes: "A receiver that is null throws when the reference is made, and no longer when it is called.",
		Declines: "The receiver is computed, or is a field that may change. The reference would be ambiguous, as `Integer::toString` is, " +
			"or the lambda has a comment.",
	},
	shape: ofKind("lambda_expression"),
	fix: func(lambda *syntax.Node, defect repair.Defect) repair.Answer {
		call, parameters := onlyCallOf(lambda), parametersOf(lambda)
		if call == nil || java.HasComments(lambda) {
			return decline(noMechanicalFix, "the lambda is more than a call")
		}
		receiver, qualifier, change := java.Receiver(call), "", ""
		switch arguments := java.Arguments(call); {
		case receiver != nil && areUsesOf(append([]*syntax.Node{receiver}, arguments...), parameters):
			qualifier = classOfParameter(call, defect)
		case areUsesOf(arguments, parameters):
			qualifier, change = boundQualifier(call, defect)
		}
		if qualifier == "" {
			return decline(noMechanicalFix, "no method reference is known to mean the same")
		}
		answer := offer("Use a method reference", change, java.Replace(lambda, qualifier+"::"+cmp.Or(java.Name(call), "new")))
		if qualifier == java.Name(call) { // As in lock::lock, whose two names the check cannot tell apart.
			answer = rebinding(answer, qualifier)
		}
		return relyingOn(unlessResolved(call, "the reference fits only one method"), answer)
	},
}

// onlyCallOf returns the call or creation that is all of a lambda's body, or nil.
func onlyCallOf(lambda *syntax.Node) *syntax.Node {
	body := lambda.Child("body")
	if statement := java.OnlyStatement(body); body.Is("block") && statement.Is("return_statement", "expression_statement") {
		body = java.First(statement)
	}
	if body = java.Unwrap(body); !body.Is("method_invocation", "object_creation_expression") {
		return nil
	}
	if body.ChildOfKind("class_body", "type_arguments") != nil || body.Is("object_creation_expression") && body.ChildOfKind(".") != nil {
		return nil
	}
	return body
}

func parametersOf(lambda *syntax.Node) (parameters []*java.Variable) {
	for n := range lambda.Child("parameters").All() {
		if variable := java.Resolve(n); variable != nil && variable.Name == n {
			parameters = append(parameters, variable)
		}
	}
	return parameters
}

func areUsesOf(values []*syntax.Node, parameters []*java.Variable) bool {
	return slices.EqualFunc(values, parameters, func(value *syntax.Node, parameter *java.Variable) bool {
		return java.Resolve(value) == parameter && len(parameter.Uses) == 1
	})
}

var suggestedReference = regexp.MustCompile("`([\\w$.]+)::")

// suggestedQualifier is what PMD proposes to write before the colons.
func suggestedQualifier(defect repair.Defect) string {
	if match := suggestedReference.FindStringSubmatch(defect.Message); match != nil {
		return match[1]
	}
	return ""
}

// classOfParameter is the qualifier for x -> x.name(). It is empty if a static method of that name could take x.
func classOfParameter(call *syntax.Node, defect repair.Defect) string {
	class := java.ClassOf(java.Receiver(call))
	if callee := java.FactOf(call).Symbol; callee != nil && java.TypeParameterOf(call, class) != nil {
		class = callee.Owner
	}
	isRival := func(member jdk.Member) bool { return member.Static && member.Takes(java.ArgumentCount(call)+1) }
	switch guess := suggestedQualifier(defect); {
	case slices.ContainsFunc(jdk.Find(cmp.Or(class, "java.lang."+guess)).Members(java.Name(call)), isRival):
		return ""
	case class != "":
		return asClassName(call, class)
	case len(java.Mentions(call.Tree, guess)) > 0, jdk.Find("java.lang."+guess) != nil:
		return guess
	}
	return ""
}

// asClassName writes a class by the simple name under which the file declares it, and any other with its package.
func asClassName(at *syntax.Node, class string) string {
	if declared := java.TypeNamed(at.Tree, java.SimpleName(class)); declared != nil && java.Contains(declared.Parent, at) {
		return java.Name(declared)
	}
	return class
}

// boundQualifier is the qualifier for x -> receiver.name(x). A reference evaluates it once, and at once.
func boundQualifier(call *syntax.Node, defect repair.Defect) (qualifier, change string) {
	receiver := java.Receiver(call)
	variable, callee := java.Field(receiver), java.FactOf(call).Symbol
	switch {
	case call.Is("object_creation_expression"):
		return strings.TrimSuffix(call.Child("type").Text(), "<>"), ""
	case receiver == nil && callee.Has("static"):
		return asClassName(call, callee.Owner), ""
	case receiver == nil:
		return suggestedQualifier(defect), ""
	case receiver.Is("this", "super", "class_literal", "string_literal"), java.IsTypeName(receiver), java.IsConstant(receiver),
		java.Refers(java.Receiver(receiver), "java.lang.System"):
		return receiver.Text(), ""
	case variable.IsFinal() && java.NeverNull(variable.Value), variable.IsLocal() && java.NeverNull(variable.Value):
		return receiver.Text(), ""
	case variable.IsLocal(), variable.IsFinal() && java.Member(call).Is("method_declaration"):
		return receiver.Text(), "if `" + receiver.Text() + "` is null, it then throws here and not when it is called"
	}
	return "", ""
}
