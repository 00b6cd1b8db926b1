package constants;

class ConstantName {
    private static final Object lock = new Object();
    private static int OPEN_COUNT;
    int Size;

    static void open(ConstantName other) {
        synchronized (lock) {
            OPEN_COUNT += other.Size;
        }
    }
}
