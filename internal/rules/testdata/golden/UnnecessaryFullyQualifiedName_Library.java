import lombok.Lombok;

class Checks {
    static final String MESSAGE = "missing";

    static String checkNotNull(String value, String message) {
        return value == null ? message : value;
    }

    // PMD has no class path here, and does not see Lombok's own checkNotNull.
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
