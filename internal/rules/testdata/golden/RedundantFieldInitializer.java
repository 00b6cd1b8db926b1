public class RedundantFieldInitializer {
    private static int instances = 0;
    private String name = null, other = "x";
    private char last = '\0';
    private double share = 0.0;
    private long total = 0L; // In cents.

    abstract static class Base {
        Base() { reset(); }

        abstract void reset();
    }

    static class Heir extends Base {
        private int count = 0;
        private boolean unused = false;

        @Override
        void reset() { count = 1; }
    }
}
