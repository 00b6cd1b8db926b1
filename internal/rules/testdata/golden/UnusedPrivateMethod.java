class UnusedPrivateMethod {
    int run() throws Exception {
        getClass().getDeclaredMethod("byName");
        return pick(1) + size(1);
    }

    private int recursive(int n) {
        return n == 0 ? 0 : recursive(n - 1);
    }

    private int pick(int n) { return n; }

    private int pick(long n) { return 0; }

    private int size(int n) { return n; }

    private int size() { return 0; }

    private void byName() { }

    // Kept for debugging.
    private void dump() { }

    @interface Listener { }

    @Listener
    private void onStart() { }
}
