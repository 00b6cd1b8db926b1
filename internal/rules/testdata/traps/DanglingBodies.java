public class DanglingBodies {
    static String trace = "";

    static void dangling(boolean a, boolean b) {
        if (a)
            if (b) trace += "ab";
        else
            trace += "a"; // belongs to the inner if
        if (a) for (int n = 0; n < 2; n++) if (b) trace += n; else trace += "-";
        if (b)
            trace += "b";
            trace += "always";
    }

    static void labels(int limit) {
        outer:
        for (int row = 0; row < 3; row++)
            inner: for (int cell = 0; cell < 3; cell++)
                if (cell == limit) continue outer;
                else if (row == limit) break inner;
                else trace += row + "" + cell;
        int n = 0;
        while (++n < limit);
        do n++; /* once */ while (n < 0); trace += n;
    }

    static String block(Object o) {
        if (!(o instanceof String s)) return """
            none
              at all""";
        return s;
    }

    public static void main(String[] args) {
        for (int n = 0; n < 4; n++) {
            dangling(n > 1, n % 2 == 0);
            labels(n);
        }
        System.out.println(trace + block(1) + block("s"));
    }
}
