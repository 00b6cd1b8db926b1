class ControlStatementBraces {
    int n;

    void layouts(boolean a, boolean b) {
        if (a) return;
        if (b) // rare
            n++; // count it
        if (a)
            n--;
        else if (b)
            n = 0; // reset
        else
            n++;
        if (a) n++; else n--;
        if (a)
            n++;
        // otherwise
        else {
            n--;
        }
        do n++; while (n < 3);
        do
            n++;
        while (n < 6);
        if (a) System.out.println("first"
            + "second");
        if (b) n = """
            text""".length();
        switch (n) {
            case 1: if (a) n++; break;
            default:
        }
    }

    void nested(int[][] rows, boolean a) {
        for (int[] row : rows)
            for (int cell : row)
                if (cell > 0)
                    n++;
                else
                    n--;
        for (int[] row : rows) if (a) n++;
        if (a) for (int[] row : rows) {
            n++;
        }
        if (a)
            try {
                n++;
            } finally {
                n--;
            }
        outer:
        while (a)
            continue outer;
    }

    void semicolons(boolean a) {
        while (n++ < 3);
        if (a);
        for (int i = 0; i < 3; i++);
        {
            n++;
        }
    }

    void oneLine(boolean a) { if(a)n++; }
}
