import java.util.*;
import java.util.function.Supplier;

public class Locals {
    static int calls;
    static int shadowed = 1;

    static class Loud {
        static int value = next();
    }

    static int next() {
        return ++calls;
    }

    static void unused(boolean b) {
        int loaded = Loud.value;
        int sum = next() + 1;
        int conditional = b ? next() : 0;
        int[] array = {next(), next()};
        int[] sized = new int[next()];
        int first = 1, second = 2;
        int third = next(), fourth = next();
        int stepped = calls++;
        boolean shortCut = b && next() > 0;
        Boolean flag = new Boolean(true);
        int order = "a".concat("b").compareTo("c");
        Supplier<Integer> never = () -> next();
        int shadowed;
        shadowed = 5;
    }

    static void inCases(int i) {
        switch (i) {
            case 1:
                int shared = 0;
                break;
            default:
                shared = next();
        }
    }

    static String validated(Object o, int divisor) {
        try {
            String text = (String) o;
            int quotient = 1 / divisor;
            return "valid";
        } catch (RuntimeException e) {
            return "invalid";
        }
    }

    static void unboxes(Integer boxed) {
        int value = boxed;
    }

    static Object widened(int i) {
        long wide = i;
        return wide;
    }

    static double rounded(long l) {
        float narrow = l;
        return narrow;
    }

    static Object code(char c) {
        int code = c;
        return code;
    }

    static Object small() {
        byte b = 1;
        return b;
    }

    static Integer reboxed(Integer boxed) {
        int value = boxed;
        return value;
    }

    static Object grid() {
        int grid[][] = {{1}, {2}};
        return grid;
    }

    static Object task() {
        Supplier<String> task = () -> "task";
        return task;
    }

    static Optional<Number> inferred() {
        Optional<Number> found = Optional.of(1).map(i -> {
            Number number = Integer.valueOf(i);
            return number;
        }).filter(n -> true);
        return found;
    }

    static int beforeFinally() {
        try {
            int seen = calls;
            return seen;
        } finally {
            next();
        }
    }

    public static void main(String[] args) {
        unused(false);
        inCases(2);
        System.out.println(calls + " " + shadowed + validated(1, 1) + validated("", 0) + beforeFinally());
        System.out.println(widened(1).getClass() + " " + rounded(16777217L) + code('a') + small().getClass());
        System.out.println(grid().getClass() + " " + (task() != null) + inferred() + reboxed(1));
        if (args.length > 0) {
            try { unboxes(null); } catch (NullPointerException e) { System.out.println("npe"); }
            try { reboxed(null); } catch (NullPointerException e) { System.out.println("npe"); }
        }
    }
}
