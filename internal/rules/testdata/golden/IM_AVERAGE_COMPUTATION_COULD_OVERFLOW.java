public class IM_AVERAGE_COMPUTATION_COULD_OVERFLOW {
    int shifted(int[] values, int low, int high) {
        return values[(low + high) >> 1];
    }

    int twoOnALine(int[] values, int low, int high) {
        return values[(low + high) / 2] + (low + 1) / 2;
    }
}
