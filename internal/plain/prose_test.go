package plain

import (
	"slices"
	"testing"
)

func TestNewWordsReplaceTheSelection(t *testing.T) {
	inFile("a.py").check(t, slices.Concat(
		saying(`signer | nit: signer? | "signer" | how about "signer"? | should be signer`,
			"»# Set the default ‹key provider›.", "# Set the default signer."),
		saying(`why? | typo? | confusing | out of date | What is a key provider? | "key provider"? | `+
			`this is a worrying provider | wrong name`,
			"»# Set the default ‹key provider›.", "!"),
		[]example{
			{"with the", "»# Kept ‹with› original text.", "# Kept with the original text."},
			{"its", "»# If ‹it's› value is set, it's kept.", "# If its value is set, it's kept."},
			{"an open", "»# Needs ‹a opened› file.", "# Needs an open file."},
			{`"only reads that file"`, "»# It only ‹opens› that file.", "# It only reads that file."},
			{"monotonic", "»# A non-‹monotic› clock.", "# A non-monotonic clock."},
			{"Create", "»# We ‹creates› it.", "# We create it."},
			{"whether", "»# ‹If› it is set.", "# Whether it is set."},
			{"use", "»print('for general ‹us›')", "!"},
			{`"use"`, "»print('for general ‹us›')", "print('for general use')"},
			{`"isn't set"`, "»print('it ‹is unset›')", "!would-break"},
			{`"no file"`, "»print('‹missing %s›' % name)", "!would-break"},
			{"of the start", "»# ‹Get offset the start› of it.", "!"},
			{"remove", "»# It is ‹very› slow.", "# It is slow."},
			{"drop this word?", "»# It is ‹very› slow.", "# It is slow."},
			{"Not needed", "»# Fails ‹with a cause.›", "# Fails."},
		}))
}

func TestNewWordsFindTheirPlace(t *testing.T) {
	inFile("a.go").check(t, []example{
		{"occurrence", "package a\n\n»// The first occurrenze counts.", "package a\n\n// The first occurrence counts."},
		{"file system", "package a\n\n»// Reads the filesystem.", "package a\n\n// Reads the file system."},
		{"are not merged", "package a\n\n»// Cycles is not merged here.", "package a\n\n// Cycles are not merged here."},
		{"\"nodes that refer to nodes\"?", "package a\n\n»// Skips nodes that\n// refer to notes.",
			"package a\n\n// Skips nodes that\n// refer to nodes."},
		{"Easier to read as:\n\n// Check if any name refers to a loop.", "package a\n\n»// Check if names refer to loop. It is slow.",
			"package a\n\n// Check if any name refers to a loop. It is slow."},
		{"\"Reads all the entries of the index, in the order in which they were first written, into a new list.\"",
			"package a\n\n»// Reads all the entries of the index, in the order written, into a list.",
			"package a\n\n// Reads all the entries of the index, in the order in which they were first\n// written, into a new list."},
		{"unused", "package a\n\nvar a = 1 »// used once", "!"},
		{"comment?", "package a\n\n»// Skips the comments.", "!"},
		{"Skips the...?", "package a\n\n»// Skips their", "!"},
		{"copies", "package a\n\n»// One copied, two copier.", "!ambiguous"},
	})
	inFile("a.md").check(t, []example{{`"submodules" to be consistent`, "»All sub-modules are read.", "All submodules are read."}})
}

func TestPunctuation(t *testing.T) {
	inFile("a.py").check(t, slices.Concat(
		saying("period | nit: missing period at the end of the sentence | Comments are sentences, so period at the end please",
			"»a = 'x y'  # Read it", "a = 'x y'  # Read it."),
		saying("2024 | New file, so 2024 | It's 2024.", "»# Copyright 2019-2021 The Authors", "# Copyright 2019-2024 The Authors"),
		[]example{
			{"add a period", "»# Read it\n# before the rest.", "!"},
			{"add a period", "»# See https://example.com/a", "!"},
			{"no period", "»name = 'two rows.'", "name = 'two rows'"},
			{"Capitalize?", "»# read it.", "# Read it."},
			{"capitalize", "size = 1\n»# size is read once.", "!"},
			{"oxford comma", "»# Reads rows, columns and cells.", "# Reads rows, columns, and cells."},
			{"missing ')'", "»# Reads it (or fails.", "# Reads it (or fails)."},
			{"extra space", "»# Reads  it.", "# Reads it."},
			{"remove this empty comment line", "# a\n»#\n# b", "# a\n# b"},
			{"why 2024?", "»# Copyright 2021", "!"},
		}))
}

func TestSpelling(t *testing.T) {
	inFile("a.md").check(t, slices.Concat(
		saying("typo | nit: typo | Spelling. | please fix the typo",
			"»We Recieve it.", "We Receive it."), //nolint:misspell // It is the input.
		[]example{
			{"typo", "A manifest.\n»The ‹manifesst› is read.", "A manifest.\nThe manifest is read."},
			{"typo", "»It is ‹where where› we read.", "It is where we read."},
			{"typo", "»All is well.", "!ambiguous"},
		}))
	inMethod.keeping().check(t, []example{
		{"typo", "»int maxLenght = 1;\nsend(maxLenght);", "int maxLength = 1;\nsend(maxLength);"},
		{"Detected", "»int rows‹Detetcted› = 1;\nsend(rowsDetetcted);", "int rowsDetected = 1;\nsend(rowsDetected);"},
	})
}

func TestJavadocTags(t *testing.T) {
	const size = "\nint size() { return 1; }"
	inClass.check(t, slices.Concat(
		saying("@since 5.1 | missing @since 5.1 tag for new API method | Needs @since 5.1. | add an \"@since 5.1\" tag",
			"/**\n * Counts.\n */\n»int size() { return 1; }", "/**\n * Counts.\n *\n * @since 5.1\n */"+size),
		saying("5.1 | Must be @since 5.1", "/**\n» * @since 5.0\n */"+size, "/**\n * @since 5.1\n */"+size),
		saying("No @since, since this is internal | can drop @since",
			"/**\n * Counts.\n *\n» * @since 5.0\n */"+size, "/**\n * Counts.\n */"+size),
		[]example{
			{"@since 5.1", "»/** Counts. */" + size, "/**\n * Counts.\n *\n * @since 5.1\n */" + size},
			{"@since 5.1", "/**\n * @return one\n * @deprecated\n» */" + size,
				"/**\n * @return one\n * @since 5.1\n * @deprecated\n */" + size},
			{"@since 5.1", "»int size() { return 1; }", "!no-mechanical-fix"},
			{"missing @since tag", "»/** Counts. */" + size, "!ambiguous"},
			{"missing $NON-NLS", `»String a = "x" + 'y' + "z"; //$NON-NLS-1$`, `String a = "x" + 'y' + "z"; //$NON-NLS-1$ //$NON-NLS-2$`},
		}))
}

func TestSinceTakesTheVersionOfTheModule(t *testing.T) {
	request := checkout(t, "missing @since tag", map[string]string{
		"core/pom.xml":    "<project><parent><version>6.2.0-SNAPSHOT</version></parent></project>\n",
		"core/src/A.java": "/**\n * @author a\n */\n»class A {}\n",
	})
	if got := outcome(t, request); got != "/**\n * @author a\n * @since 6.2\n */\nclass A {}\n" {
		t.Error(got)
	}
}
