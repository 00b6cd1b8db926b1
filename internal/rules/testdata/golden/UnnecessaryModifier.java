import java.io.Reader;
import java.io.Serializable;
import java.io.StringReader;

final class UnnecessaryModifier {
    public static abstract interface Job {
        public static final int LIMIT = 3, FLOOR = 1;
        public /* to all */ abstract void run();
        public static Job none() { return null; }
        public default void stop() { }
        public static final class Failure { }
        @Deprecated
        public
        void pause();
    }

    static enum Level {
        LOW { final int rank() { return 0; } };

        private Level() { }
        int rank() { return 1; }
    }

    static final record Point(int x) { }

    @interface Route { public abstract String value(); }

    interface Resource { @Route("/") public void get(); }

    static final class Saved implements Serializable {
        public final void touch() { }
        private final void check() { }
    }

    @SafeVarargs
    final <T> void all(T... items) { }

    public final void read() throws Exception {
        try (final Reader reader = new StringReader("")) {
            reader.read();
        }
    }
}
