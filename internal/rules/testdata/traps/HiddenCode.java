import java.util.function.Supplier;

public class HiddenCode {
    static final StringBuilder LOG = new StringBuilder();
    static String unset = new String("unset");
    static Object nothing = new Object() {
        @Override
        public boolean equals(Object other) {
            return other == null || other instanceof String;
        }
    };

    enum Mode {
        FAST;

        Mode() {
            LOG.append("mode");
        }
    }

    static class Step {
        static String run() {
            LOG.append("run");
            return "done";
        }

        @Override
        public String toString() {
            return "at " + LOG.length();
        }
    }

    static class Early {
        private int size;
        private boolean forever = true;

        Early(int given) {
            if (given > 0) {
                size = given;
            } else {
                if (given == 0) return;
                throw new IllegalArgumentException();
            }
        }

        int spin() {
            final boolean again = forever;
            while (again) {
                if (size >= 0) return size;
            }
            return -1;
        }
    }

    static void log(Step step) {
        Mode mode = Mode.FAST;
        LOG.append("first " + Step.run());
        System.out.println(LOG);
        LOG.append("second " + step);
    }

    static String captured() {
        StringBuilder out = new StringBuilder();
        Supplier<Integer> length = () -> out.length();
        out.append("length " + length.get());
        return out.toString();
    }

    static boolean isMissing(Object value) {
        return value == null || value.equals(null);
    }

    public static void main(String[] args) {
        log(new Step());
        System.out.println(LOG + captured() + new Early(0).spin());
        String given = "unset";
        System.out.println(isMissing(nothing) + " " + nothing.equals("any") + " " + (given == unset));
    }
}
