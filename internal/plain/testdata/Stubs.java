package shop;

/** What the examples call. Each call is printed, so that one which is lost or moved shows. */
class Stubs {
    @interface Beta {}

    static class Log {
        void info(Object... values) { send(values); }
        void debug(Object... values) { send(values); }
        boolean isInfoEnabled() { return true; }
    }

    static class Builder {
        int n;
        Builder a() { return this; }
        Builder b() { return this; }
        Builder c() { return this; }
        void foo(int n) {}
        void bar(int n) {}
        Builder isEqualTo(int n) { return this; }
        void isEmpty() {}
    }

    static final Log log = new Log();
    static final Builder builder = new Builder();
    static final Builder other = new Builder();
    static int calls;

    static void send(Object... values) { System.out.println(java.util.Arrays.toString(values)); }
    static void open() { send("open"); }
    static void flush() { send("flush"); }
    static void close() { send("close"); }
    static void run() { send("run"); }
    static void run(Runnable task) { task.run(); }
    static int next() { send("next"); return ++calls; }
    static int n() { return 0; }
    static boolean more() { return next() < 3; }
    static Builder assertThat(Object value) { return builder; }
    static <T> T requireNonNull(T value) { return value; }
}
