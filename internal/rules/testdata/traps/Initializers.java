import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

public class Initializers {
    static final StringBuilder LOG = new StringBuilder();
    static int early = count();

    static int count() {
        return ++calls;
    }

    static int calls = 0;

    static {
        LOG.append("block");
    }

    static String late = LOG.toString();

    abstract static class Base {
        Base() {
            reset();
        }

        abstract void reset();
    }

    static class Heir extends Base {
        int size = 0;

        @Override
        void reset() {
            size = 5;
        }
    }

    static String of(Object value) { return "object"; }

    static String of(int value) { return "int"; }

    static String of(String value) { return "string"; }

    static String all(Object... values) { return "many"; }

    static String all(Object first, Object second) { return "two"; }

    static Supplier<Integer> lengthOf(String text) {
        return () -> text.length();
    }

    public static void main(String[] args) {
        List<Integer> numbers = new ArrayList<Integer>(Arrays.asList(new Integer[] {5, 0, 1}));
        numbers.remove(Integer.valueOf(0));
        int big = Integer.MAX_VALUE;
        System.out.println(late + numbers + of((Object) "a") + of(Integer.valueOf(1)) + ((long) big + (long) big) + (double) 1 / 2);
        if (args.length > 0) {
            System.out.println(early + " " + calls + " " + new Heir().size + all(new Object[] {1, 2}) + (lengthOf(null) != null));
        }
    }
}
