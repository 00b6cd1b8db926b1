public class SIC_INNER_SHOULD_BE_STATIC {
    private static final boolean DEBUG = false;
    private final int limit = 10;

    private final class Plain {
        int value;
    }

    class Visible {
        int value;
    }

    private class Task implements Runnable {
        public void run() {
            Thread.yield();
        }
    }

    private class UsesAConstant {
        int limit() {
            return limit;
        }
    }

    private class UsesDeadCode {
        void run() {
            if (DEBUG) {
                log();
            }
        }
    }

    private class Qualified {
        int value;
    }

    static class Box<T> {
        private class UsesTheParameter {
            T value;
        }

        private class HasItsOwn<T> {
            T value;
        }
    }

    void log() {
        System.out.println(this.new Qualified().value);
    }
}
