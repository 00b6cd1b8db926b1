import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

public class Guards {
    static int described;

    static class Shape {
        private String name;
        private int sides;

        Shape(String name, int sides) {
            setName(name);
            setSides(sides);
        }

        public void setName(String name) {
            this.name = name;
        }

        public void setSides(int sides) {
            this.sides = sides;
        }

        public int difference(int first, int second) {
            return first - second;
        }

        @Override
        public String toString() {
            return name + sides;
        }
    }

    static class Square extends Shape {
        Square() {
            super("square", 0);
        }

        @Override
        public void setSides(int sides) {
            super.setSides(4);
        }

        @Override
        public int difference(int second, int first) {
            return super.difference(first, second);
        }

        @Override
        public String toString() {
            return super.toString();
        }
    }

    static String describe() {
        return "value " + ++described;
    }

    static String require(String name, Object value) {
        if (name == null) {
            throw new NullPointerException("name");
        }
        if (value == null) {
            throw new NullPointerException(describe());
        }
        return name + described;
    }

    static String rethrow(String number) {
        try {
            return "n" + Integer.parseInt(number);
        } catch (NumberFormatException e) {
            throw e;
        } catch (IllegalArgumentException e) {
            return "swallowed";
        }
    }

    static List<Integer> premature(int count, boolean skip) {
        int before = count;
        int step = 2;
        count += 10;
        if (skip) {
            return new ArrayList<>();
        }
        return Arrays.asList(before, step, count);
    }

    static String smear(int[] values) {
        for (int i = 0; i < 3; i++) {
            values[i + 1] = values[i];
        }
        int[] copy = new int[5];
        for (int i = 0; i < values.length; i++) {
            copy[i] = values[i];
        }
        return Arrays.toString(copy);
    }

    static void show(Callable<Object> trial) {
        try {
            System.out.println(trial.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        show(Square::new);
        show(() -> new Square().difference(1, 3));
        show(() -> require("a", "b"));
        show(() -> require(null, "b"));
        show(() -> require("a", null));
        show(() -> rethrow("x"));
        show(() -> premature(1, false));
        show(() -> smear(new int[] {1, 2, 3, 4}));
    }
}
