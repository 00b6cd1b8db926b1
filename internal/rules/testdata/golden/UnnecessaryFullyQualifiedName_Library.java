import lombok.Lombok;

class Checks {
    static final String MESSAGE = "missing";

    static String checkNotNull(String value, String message) {
        return value == null ? message : value;
    }

    // Lombok has a checkNotNull of its own.
    static class Strict extends Lombok {
        String check(String value) {
            return Checks.checkNotNull(value, Checks.MESSAGE);
        }
    }

    static class Task implements Runnable {
        @Override
        public void run() {
            Checks.checkNotNull("", Checks.MESSAGE);
        }
    }
}
