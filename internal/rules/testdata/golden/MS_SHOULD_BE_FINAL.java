public class MS_SHOULD_BE_FINAL {
    public static String name = "shop";
    @Deprecated
    protected static int retries = 3;
    public static int first = 1, second = 2;
    public static boolean RUNNING = true;
    public static String late;

    static {
        late = "set";
    }

    static int spin() {
        while (RUNNING) {
            Thread.yield();
        }
        return retries;
    }
}
