import java.util.function.Supplier;

public class Booleans {
    static int calls;

    static boolean tick(boolean b) {
        calls++;
        return b;
    }

    static String kind(Object o) { return "object"; }

    static String kind(boolean b) { return "boolean"; }

    static boolean notLess(double a, double b) {
        if (a < b) {
            return false;
        }
        return true;
    }

    static Boolean orElse(boolean a, Boolean other) {
        if (a) {
            return true;
        }
        return other;
    }

    static Boolean unboxed(Boolean a) {
        if (a) {
            return true;
        } else {
            return false;
        }
    }

    static boolean mixed(boolean a, boolean b, boolean c) {
        if (tick(a) || tick(b)) {
            return c ? tick(a) : tick(b);
        }
        return false;
    }

    static boolean same(boolean a) {
        if (tick(a)) {
            return true;
        }
        return true;
    }

    static boolean dangling(boolean a, boolean b) {
        if (a)
            if (b) return true;
            else return false;
        else
            calls++;
        return b;
    }

    static boolean bound(Object o) {
        if (!(o instanceof String s)) {
            return false;
        }
        return s.isEmpty();
    }

    static Object passed(Boolean b) {
        return b == true;
    }

    static boolean checked(Object o, boolean b) {
        return o != null && o instanceof String || b;
    }

    static String attempt(Supplier<Object> code) {
        try {
            return "" + code.get();
        } catch (NullPointerException e) {
            return "npe";
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 8; i++) {
            boolean a = i % 2 > 0, b = i % 4 > 1, c = i > 3;
            System.out.println(mixed(a, b, c) + " " + same(a) + dangling(a, b) + calls);
            System.out.println((a | b) == false ^ c);
            System.out.println(a == b != true);
            System.out.println(checked(a ? null : "", b));
        }
        Boolean boxed = Boolean.TRUE;
        System.out.println(kind(boxed == true));
        System.out.println(notLess(Double.NaN, 1) + " " + orElse(false, null) + bound("") + bound(1));
        System.out.println(Double.NaN > 1 == false);
        System.out.println(attempt(() -> unboxed(null)) + attempt(() -> passed(null)));
    }
}
