public class UseEqualsToCompareStrings {
    private static final String NAME = "name";
    private static final String MARKER = new String("marker");
    static final boolean SAME = NAME == "name";

    public boolean literal(String a, String b) {
        return a == "x" || "y" != b || a != NAME || !(a == "z");
    }

    public boolean nullable(String a, String b) {
        return a == b;
    }

    public boolean computed(String a, String b) {
        return a + "x" != b;
    }

    public boolean meant(String a, String b) {
        return a == b || a != null && a.equals(b) || a == MARKER || a == null;
    }
}
