import static java.lang.Math.abs;

import java.util.function.Supplier;

public class CapturedNames {
    static final int EARLY = CapturedNames.LATE + 1;
    static final int LATE = 2;
    static int rowCount = 7;
    static int total = 40;

    static String label(Object o) { return "outer"; }

    static class Base {
        int max_size = 1;
        int minSize = 2;
    }

    static class Inner {
        static String label(String s) { return "inner"; }

        static int abs(int n) { return 99; }

        static String run() {
            return CapturedNames.label("s") + Math.abs(-1);
        }
    }

    static <Integer> String generic(Integer shadow) {
        java.lang.Integer real = 3;
        return real + 1 + "" + shadow;
    }

    static String renames(int first_part, int total) {
        int row_count = 1;
        int max_size = 3;
        int min_size = 4;
        int _left = 5, left_ = 6;
        int plain_one = 8, array_one[] = {plain_one}, after_one = array_one[0];
        Supplier<String> inner = new Supplier<>() {
            final Base base = new Base() { { minSize += max_size + min_size; } };

            @Override
            public String get() { return "" + base.minSize; }
        };
        return "" + first_part + row_count + CapturedNames.rowCount + _left + left_ + after_one + inner.get() + CapturedNames.total + total;
    }

    public static void main(String[] args) {
        System.out.println(EARLY + Inner.run() + generic("g") + renames(9, 0) + abs(-2) + Math.abs(-3));
    }
}
