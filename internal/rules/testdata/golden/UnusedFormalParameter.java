import java.util.function.IntUnaryOperator;

class UnusedFormalParameter {
    private int first(int spare, int count) {
        return count;
    }

    private int effect(int spare) {
        return 1;
    }

    private int referred(int spare) {
        return 2;
    }

    /** @param spare for later */
    private int documented(int spare) {
        return 3;
    }

    private int passedOn(String spare) {
        return 4;
    }

    int all(int count, String text) {
        IntUnaryOperator operator = this::referred;
        return first(count, count) + this.first(0, 1) + effect(count++) + operator.applyAsInt(1) + documented(1) + passedOn(text);
    }
}
