public class FieldDeclarationsShouldBeAtStartOfClass {
    private int first = 1;

    /** Runs. */
    void run() { }

    // Both count.
    private int second = first + 1; // Two.
    private int third = second + 1;

    void stop() { }

    private int fourth = third + 1;

    static class Blocks {
        static int early;
        static {
            early = 2;
        }
        static final int CONSTANT = 3;
        static int late = early;
    }

    static class NoneAtTheStart {
        void run() { }
        int only;
    }
}
