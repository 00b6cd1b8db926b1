import java.util.List;

public class InnerClasses {
    private static final boolean DEBUG = false;
    private final int limit = 3;
    private final String name = "outer";

    private class Plain {
        int value = 1;
    }

    private class Qualified {
        int value = 2;
    }

    private class Base {
        int value = 3;
    }

    static class Heir extends Base {
        Heir(InnerClasses outer) {
            outer.super();
        }
    }

    private class Inlined {
        String describe() {
            return name + limit;
        }
    }

    private class Debugging {
        int run() {
            if (DEBUG) {
                System.out.println(InnerClasses.this);
            }
            return 4;
        }
    }

    private class Reflected {
    }

    class Middle {
        int sum() {
            return hashCode() * 0 + new Deep().value + size();
        }

        private class Deep {
            int value = 5;
        }
    }

    static class Box<T> {
        T content;

        class Cell {
            T get() {
                return content;
            }
        }

        private class Holder {
            Cell cell;
        }

        private class Local {
            Object first(List<?> values) {
                T none = null;
                return values.isEmpty() ? none : values.get(0);
            }
        }

        private class Named {
            int value = 6;
        }

        String use() {
            Box<T>.Named named = new Named();
            return new Holder().cell + " " + new Local().first(List.of(1)) + named.value;
        }
    }

    int size() {
        return new Plain().value + new Debugging().run() + new Inlined().describe().length();
    }

    public static void main(String[] args) {
        InnerClasses outer = new InnerClasses();
        System.out.println(outer.new Qualified().value + " " + ((Base) new Heir(outer)).value + " " + outer.new Middle().sum() + new Box<String>().use());
        if (args.length > 0) {
            System.out.println(Reflected.class.getDeclaredConstructors()[0].getParameterCount());
        }
    }
}
