import lombok.Getter;

public class FinalFieldCouldBeStatic {
    private static int counter;
    private final int plain = 1;
    @Deprecated final String first = "a", second = "b";
    final int id = counter, other = 2;
    public final Integer boxed = 3;
    final int derived = other;

    class Inner {
        final char constant = 'c';
        final Integer notConstant = 4;
    }

    static class Saved implements java.io.Serializable {
        final int version = 1;
    }

    @Getter
    static class Bean {
        private final int size = 1;
    }

    static class Pool {
        private final int maxSize = 8;
        private final int step = 2;
        private static final int STEP = 3;
        private final int DEPTH = 4;

        boolean fits(int maxSize) {
            return maxSize <= this.maxSize + step + STEP + DEPTH;
        }
    }
}
