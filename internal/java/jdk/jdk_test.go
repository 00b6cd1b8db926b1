package jdk

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestMembersHaveTheirRelease(t *testing.T) {
	for _, want := range []struct {
		class, name string
		parameters  []string
		since       int
	}{
		{"java.io.FileWriter", Constructor, []string{"java.io.File", "java.nio.charset.Charset"}, 11},
		{"java.lang.String", "isBlank", nil, 11},
		{"java.lang.StringBuilder", "length", nil, 8},
		{"java.util.ArrayList", "getFirst", nil, 21},
		{"java.util.LinkedList", "getFirst", nil, 8},
		{"java.util.List", "stream", nil, 8},
		{"java.util.NoSuchElementException", Constructor, []string{"java.lang.String", "java.lang.Throwable"}, 15},
	} {
		class := Find(want.class)
		if !class.Has(want.since, want.name, want.parameters...) || class.Has(want.since-1, want.name, want.parameters...) {
			t.Errorf("%s.%s should be there from %d on: %+v", want.class, want.name, want.since, class.Members(want.name))
		}
	}
	if len(Find("java.util.ArrayList").Members("of")) > 0 {
		t.Error("a class inherits a static method of an interface")
	}
}

func TestClasses(t *testing.T) {
	if entry := Find("java.util.Map.Entry"); entry.Package != "java.util" || !entry.Interface || !entry.Generic {
		t.Errorf("Map.Entry is %+v", entry)
	}
	if Usual("List").Name != "java.util.List" || Usual("Date").Name != "java.util.Date" || Usual("Button") != nil {
		t.Error("a simple name has not its usual meaning")
	}
	if !Find("java.net.SocketTimeoutException").Is("java.io.IOException") || Find("java.io.IOException").Is("java.lang.RuntimeException") {
		t.Error("the supertypes are wrong")
	}
	if !IsPackage("javax.crypto") || IsPackage("javax.servlet") || Find("java.util.Nothing").Is("java.lang.Object") {
		t.Error("the table has what Java SE lacks")
	}
}

func TestEveryEntryCanBeRead(t *testing.T) {
	for name := range index().byName {
		class := Find(name)
		if class.Since < 8 || slices.ContainsFunc(class.Supertypes, func(super string) bool { return Find(super) == nil }) ||
			slices.ContainsFunc(class.own(), func(member Member) bool { return member.Name == "" || member.Since < class.Since }) {
			t.Errorf("%+v", class)
		}
	}
}

// The whole table takes the newest JDK and half a minute, so only what every JDK has is compared.
func TestTableIsWhatTheGeneratorWrites(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), "java", "-XX:TieredStopAtLevel=1", "generate/Table.java", "8").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, class := range []string{"java.util.Objects", "java.lang.String", "java.io.FileWriter"} {
		_, entry, _ := strings.Cut(string(output), "\n"+class+" ")
		entry, _, _ = strings.Cut(entry, "\njava")
		members := strings.Split(entry, "\n")[1:]
		old := slices.DeleteFunc(slices.Clone(Find(class).own()), func(member Member) bool { return member.Since > 8 })
		if !slices.EqualFunc(members, old, func(line string, member Member) bool {
			generated := readMember(class, readRow(line))
			return generated.Name == member.Name && generated.Type == member.Type && slices.Equal(generated.Parameters, member.Parameters)
		}) || len(old) == 0 {
			t.Errorf("the members of %s in Java 8 differ from the table's:\n%s", class, entry)
		}
	}
}
