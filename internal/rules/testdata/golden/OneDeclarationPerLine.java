class OneDeclarationPerLine {
    /** The size. */
    int width, height;
    @Deprecated private static final long A = 1, B = A + 1;

    void locals(int kind) {
        int[] row = {1, 2}, grid[], /* unused */ spare;
        int one = 1, many[] = {one}, // a list
            two = 2;
        for (int i = 0, j = 1; i < j; i++) { int a, b; }
    }
}
