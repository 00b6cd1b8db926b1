public class UseUtilityClass {
    static final int LIMIT = 3; // The most.

    /** Doubles. */
    static int twice(int n) {
        return n * 2;
    }

    public static class Explicit {
        public Explicit() {
            // Nothing to set up.
        }

        public static void help() { }
    }

    public static class Created {
        public static Object make() {
            return new Created();
        }
    }

    public static class Base {
        public static void help() { }
    }

    static class Derived extends Base {
        int size;
    }

    @interface Application { }

    @Application
    public static class Main {
        public static void start() { }
    }
}
