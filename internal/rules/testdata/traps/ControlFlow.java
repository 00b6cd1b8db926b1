public class ControlFlow {
    static final boolean ALWAYS = true;
    static final StringBuilder LOG = new StringBuilder();

    static boolean log(String text) {
        LOG.append(text);
        return text.isEmpty();
    }

    static void swallow() {
        try {
            throw new IllegalStateException();
        } finally {
            log("f");
            return;
        }
    }

    static void lastCase(int i) {
        switch (i) {
            case 1:
                log("one");
            case 2:
                log("two");
                return;
        }
    }

    static int endless(int i) {
        switch (i) {
            case 1:
                while (ALWAYS) {
                    return 1;
                }
        }
        switch (i) {
            case 2:
                label: {
                    if (log("l")) break label;
                    return 2;
                }
        }
        switch (i) {
            case 3:
                try {
                    return 3;
                } finally {
                    log("t");
                }
        }
        return 0;
    }

    static void danglingElse(boolean a, boolean b) {
        if (a)
            if (b) { } else log("inner");
        else
            log("outer");
        if (a) { if (b) log("ab"); else { } } else log("not a");
    }

    static void danglingReturn(boolean a, boolean b) {
        if (a)
            if (b) log("b");
            else return;
        else
            log("else");
    }

    static void chain(boolean a, boolean b) {
        if (a) {
            // nothing to do
        } else if (b || log("c")) {
            log("second");
        }
        if (a) {
            log("first");
        } else if (log("d")) {
        }
        if (a) {
        } else if (b) {
        } else {
            log("third");
        }
    }

    static void loops(boolean a) {
        int n = 0;
        while (n++ < 3) { }
        for (; log("x") || n-- > 2; );
        if (a) ; else log("semicolon");
        done: ;
        for (int i = 0; i < 2; i++) if (a) { }
        log("n" + n);
    }

    static void scopes() {
        try {
            int x = 1;
            log("x" + x);
        } finally { }
        try {
            log("y"); // the last
        } finally { } log("z");
        int x = 2;
        log("x" + x);
        try (AutoCloseable resource = () -> log("closed")) {
        } catch (Exception e) {
            log("failed");
        }
        try { } finally { log("finally"); }
    }

    static void nested(boolean a, boolean b) {
        boolean c;
        if (c = a) {
            if (b ^ c | a) { // either
                log("in");
            } // inner
        }
        if (a) {
            log("a");
        } else if (b) {
            if (log("")) log("else if");
        }
    }

    public static void main(String[] args) {
        swallow();
        scopes();
        for (int i = 0; i < 4; i++) {
            boolean a = i % 2 > 0, b = i > 1;
            lastCase(i);
            danglingElse(a, b);
            danglingReturn(a, b);
            chain(a, b);
            loops(a);
            nested(a, b);
            System.out.println(endless(i) + " " + LOG);
        }
    }
}
