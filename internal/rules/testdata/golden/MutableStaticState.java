public class MutableStaticState {
    public static int BUFFER_SIZE = 1024;
    public static boolean verbose = true;
    static Object lock = new Object();
    static int count = 0;

    static void bump() {
        count++;
    }
}
