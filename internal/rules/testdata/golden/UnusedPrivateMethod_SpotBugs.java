public class UnusedPrivateMethod_SpotBugs {
    private int scale(int value) {
        return 2 * value;
    }

    private int scale(int value, int factor) {
        return factor * value;
    }

    int area(int side) {
        return scale(side, side);
    }
}
