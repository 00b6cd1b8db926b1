package tabs;

class FileTabCharacter {
	char tab = '	';	// A tab.

	String table() {
		return "a	b" + """
			name	size
				indented

			""";
	}
}
