class AvoidArrayLoops {
    private int[] items = new int[4];

    void copy(int[] from, long[] wide, int count) {
        for (int i = 0; i < count; ++i) {
            items[i] = from[i];
        }
        for (int i = 0; i < count; i++) {
            wide[i] = from[i];
        }
        for (int i = 0; i < count; i++) {
            items[i + 1] = items[i];
        }
        for (int i = 1; i < count; i++) {
            items[i] = from[i];
        }
    }
}
