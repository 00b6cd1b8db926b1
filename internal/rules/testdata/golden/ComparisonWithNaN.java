public class ComparisonWithNaN {
    boolean run(double a, float b) {
        return a + 1 != Double.NaN || !(b != Float.NaN) || a < Double.NaN;
    }
}
