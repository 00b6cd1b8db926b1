public class FinalFieldCouldBeStatic_SpotBugs {
    private final int limit = 10;
    private final String unit = "kg";

    String describe() {
        return limit + unit;
    }
}
