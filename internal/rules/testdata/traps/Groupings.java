import java.util.function.Supplier;

public class Groupings {
    static String flag = "field";

    static String take(Runnable job) { return "runnable"; }

    static String take(Supplier<String> job) { return "supplier"; }

    static String name() { return "n"; }

    @SuppressWarnings("unchecked")
    static <T> T any() { return (T) Boolean.TRUE; }

    static boolean inferred(boolean a) {
        return a ? false : any();
    }

    static String hidden(Object o) {
        if (o instanceof String flag ? flag.isEmpty() : false) {
            return flag;
        }
        return "other";
    }

    static Object boxed(boolean a, Boolean b) {
        Object o = a ? true : b;
        return a ? o : (a ? false : null);
    }

    static String numbers(int a, int b, long wide, double x, Integer box) {
        String all = "" + (a + b);
        all += a + (b + all);
        all += wide + (a + Integer.MAX_VALUE);
        all += x + (1e16 + -1e16);
        all += a * (b / 2);
        all += a-(-b);
        all += (Object) (-a);
        all += !(x > 0);
        all += !(box <= a);
        all += !(a == b) == (a > 0);
        all += (x < 1 ? false : a > 1 || b > 1);
        all += (a > 1 || b > 1 ? b > 2 : true);
        return(all);
    }

    public static void main(String[] args) {
        System.out.println(numbers(3, 5, 1L, 1, 4) + numbers(1, 1, 2L, Double.NaN, 0));
        System.out.println(take(() -> (name())) + inferred(false) + hidden("") + boxed(false, true));
        if (args.length > 0) {
            try { System.out.println(boxed(false, null)); } catch (NullPointerException e) { System.out.println("npe"); }
        }
    }
}
