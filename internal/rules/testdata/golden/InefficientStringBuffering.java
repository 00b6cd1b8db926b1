class InefficientStringBuffering {
    private final StringBuilder shared = new StringBuilder();

    StringBuilder test(StringBuilder out, String s, int i, char[] chars, java.io.File file) {
        out.append("a" + s + 'b' + "c" + (i + 1));
        out.append(i + i + "sum").append("" + i);
        out.append("name: " + file.getName()
            + ", size: " + file.length());
        out.append("at " + out.length());
        out.append("chars " + chars);
        shared.append("a" + more());
        out.append(new StringBuilder(i + "th")).append(new StringBuilder(s + i));
        return new StringBuilder("n" + i);
    }

    String more() {
        return shared.append("b").toString();
    }
}
