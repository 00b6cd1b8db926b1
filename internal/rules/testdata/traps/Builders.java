public class Builders {
    static final StringBuilder SHARED = new StringBuilder();

    static String note() {
        SHARED.append('!');
        return "note";
    }

    static <T> T any(T value) {
        return value;
    }

    static String parts(int i, char c, String missing) {
        StringBuilder out = new StringBuilder(i + "th");
        StringBuilder alias = out;
        out.append(i + c + " " + i + c);
        out.append("length " + out.length());
        out.append("alias " + alias.length());
        out.append("null " + null);
        out.append("any " + any(c));
        out.append(new StringBuilder(missing + i));
        out.append(new StringBuilder(c + missing));
        out.append("less " + (i - 1) + (c + 1));
        return out.toString();
    }

    static String literals(boolean b) {
        StringBuilder out = new StringBuilder(16);
        out.append('a').append('b').append(b);
        out.append(1).append(2).append(b);
        out.append("\0").append("1").append('\\').append("n").append(b);
        out.append(010).append(0x10).append(1e1).append(1L).append(b);
        out.append('"');
        out.append('\''); // a quote
        if (b) out.append("then");
        out.append("after");
        out = out.append("re");
        out.append("""
            block""").append("end");
        return out.toString();
    }

    static String capacity() {
        StringBuilder out = new StringBuilder('a');
        out.append("b");
        out.append("c");
        return out.toString();
    }

    static String converted(int i, char c, char[] chars) {
        StringBuilder changing = new StringBuilder("x");
        String sum = String.valueOf(i) + i + String.valueOf(c) + c;
        String both = String.valueOf(c) + String.valueOf(c);
        String wrapped = (String.valueOf(i)) + (String.valueOf(i)) + "";
        String array = "" + String.valueOf(chars);
        String less = "d" + String.valueOf(i - 1) + String.valueOf(-i);
        String late = "" + String.valueOf(changing) + changing.append("y");
        return sum + both + wrapped + array + less + late;
    }

    static boolean blank(String s) {
        return s.trim().isEmpty();
    }

    static int found(String s) {
        return s.indexOf("'") + s.lastIndexOf("\\", 9) + s.indexOf("\"");
    }

    public static void main(String[] args) {
        SHARED.append("a " + note());
        System.out.println(SHARED + parts(1, 'a', null) + literals(true) + literals(false));
        System.out.println(converted(1, 'a', new char[] {'h', 'i'}) + blank(" \t") + blank(" x") + found("a'\\\""));
        if (args.length > 0) {
            System.out.println(blank("\0") + " " + blank("\u2003") + capacity());
        }
    }
}
