public class ConsecutiveAppendsShouldReuse {
    private StringBuilder shared = new StringBuilder();

    String run(String a, String b) {
        StringBuilder out = new StringBuilder();
        out.append(a).append(':');
        // Then the second.
        out.append(b); // Last but one.
        out.append(a);
        shared.append(a);
        shared.append(b);
        if (a.isEmpty()) { out.append(a); out.append(b); }
        return out.toString();
    }
}
