import java.util.Locale;

class UnnecessaryCaseChange {
    private static final String MIXED = "Mixed";

    boolean test(String a, String b, Object o) {
        boolean plain = a.toUpperCase().equals("YES") || a.trim().toLowerCase().equals(b) || a.toLowerCase().equalsIgnoreCase(b);
        boolean never = a.toUpperCase().equals("yes") || a.toLowerCase().equals(MIXED) || a.toUpperCase().equals(b.toLowerCase());
        boolean other = a.toLowerCase().equals(o) || a.toLowerCase(Locale.ROOT).equals("no");
        return plain && never && other;
    }
}
