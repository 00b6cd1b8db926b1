package redundant;

import java.io.Externalizable;
import java.io.Reader;
import java.io.StringReader;

class RedundantModifier {
    public RedundantModifier() { }

    @interface Route { public abstract String value(); }

    @Route("/")
    static interface Resource {
        public static final int LIMIT = 3;

        @Route("/") public void get(final int id, final String... names);
    }

    private static final class Node {
        public Node() { }

        public final void visit() { }
    }

    static class Plugin {
        public Plugin() { }
    }

    abstract static class Saved implements Externalizable {
        public Saved() { }
    }

    static enum Level {
        LOW;

        private Level() { }
    }

    static final record Point(int x) { }

    Object read() throws Exception {
        try (final Reader reader = new StringReader("")) {
            return Plugin.class;
        }
    }

    static class Hidden {
        public static class Within {
            public Within(int size) { }
        }
    }
}
