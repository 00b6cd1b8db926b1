class UseIndexOfChar {
    int find(String s, StringBuilder b) {
        int quotes = s.indexOf("'") + s.indexOf("\"") + s.lastIndexOf("\\");
        int escapes = s.indexOf("\n", 2) + s.indexOf("\u00e9") + s.indexOf("\101") + s.indexOf("é");
        int others = s.indexOf("ab") + s.indexOf("") + s.indexOf("😀") + b.indexOf("x") + s.indexOf("\u0027");
        return quotes + escapes + others + s.trim()
            .indexOf(/* the separator */ ",");
    }
}
