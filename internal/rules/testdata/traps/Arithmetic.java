import java.util.Random;

public class Arithmetic {
    static int calls;

    static long millis(int days, java.awt.geom.Point2D rate) {
        return days * 86400 * 1000 + (long) (rate.getX() * 2);
    }

    static long quotientFirst(int a, int b) {
        return a / b * 1024 * 1024;
    }

    static float ratio(int a, int b) {
        float result = a / b;
        return result;
    }

    static double half(int a, int[] values) {
        return values[a / 2] / a;
    }

    public static String parity(int number, double amount) {
        return (number % 2 == 1) + " " + (amount % 2 == 1);
    }

    static int middle(int[] values, int low, int high) {
        return values[1 + (low + high) / 2 - 1] + values[(low + high) / 2];
    }

    static int after(int[] values, int low, int high) {
        int middle = (low + high) / 2;
        return values[middle];
    }

    static int bucket(Object key, int a, int b) {
        return 10 - Math.abs(key.hashCode()) % (a * b);
    }

    static boolean count() {
        return ++calls > 0;
    }

    static boolean both(int a) {
        return a > 0 & count();
    }

    static boolean grouped(int a, int b, boolean c) {
        return c && (a > 0 | b > 0);
    }

    static boolean ungrouped(int a, int b, boolean c) {
        return c && a > 0 | b > 0;
    }

    static boolean isRoll() {
        return new Random().nextInt(6) < 6 && new Random(1).nextInt(100) == 85;
    }

    public static void main(String[] args) {
        int[] values = {4, 8, 12};
        System.out.println(millis(2, new java.awt.geom.Point2D.Double(0.5, 0)) + " " + quotientFirst(7, 2) + " " + ratio(6, 3) + " " + half(2, values));
        System.out.println(parity(3, 2.5) + middle(values, 0, 2) + after(values, 0, 2) + bucket(-7, 2, 3) + isRoll());
        System.out.println(both(0) + " " + calls + grouped(0, 1, false) + ungrouped(0, 1, false));
        if (args.length > 0) {
            System.out.println(quotientFirst(1 << 20, 1) + " " + ratio(1, 2) + parity(-3, 1) + bucket(Integer.MIN_VALUE, 3, 1));
        }
    }
}
