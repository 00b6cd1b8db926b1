class AssignmentInOperand {
    int position;
    volatile int shared;
    String cached;

    int next() { return position; }

    void chains(int i, int j, long wide, Integer a, Integer b) {
        i = j = position = 0;
        i = j = position = next();
        wide = i = 1;
        a = b = 1000;
    }

    int all(int[] data, int i, int j, boolean a) {
        data[i++] = 1; // the tag
        int first = data[j++];
        data[i++] = data[i];
        data[position++] = 2;
        data[position++] = next();
        data[--i] = first;
        if ((j = next()) > 0) {
            first = j = 3;
        } else if ((j = next()) < 0) {
            first = 4;
        }
        if (a && (j = next()) > 0) {
            return shared = 1;
        }
        if (j == (j = next())) {
            return data[i++];
        }
        while ((j = next()) > 9) {
            i--;
        }
        try {
            data[i++] = 5;
        } finally {
            first = i;
        }
        return position = first + j;
    }
}
