class CollapsibleIfStatements {
    void test(boolean a, boolean b, boolean c, Object o) {
        if (a || b) {
            // c only counts then
            if (c ? a : b) {
                if (o instanceof String s) {
                    System.out.println(s + """
                        kept
                        """);
                }
            }
        }
        if (a)
            if (b)
                System.out.println();
        if (a) {
            if (b) System.out.println();
        }
        if (a) { if (b) System.out.println(); }
        if (a) {
            if (b) {
                System.out.println();
            } else {
                System.out.print("");
            }
        }
    }

    void dispatch(int kind, boolean loud) {
        if (kind == 1) {
            System.out.println("one");
        } else if (kind == 2) {
            if (loud) {
                System.out.println("two");
            }
        }
    }
}
