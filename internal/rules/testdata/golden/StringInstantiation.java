class StringInstantiation {
    private static final String MARKER = new String("none");

    String copy(String s, StringBuilder b, char[] chars, java.io.File file) {
        int length = new String("a" + s).length();
        String empty = new String();
        String built = new String(b) + new String(chars);
        String unknown = new String(file.getName());
        return s == MARKER ? new String(s) : length + empty + built + unknown;
    }
}
