import java.util.List;

class EmptyControlStatement {
    static { }

    { }

    void branches(boolean a, boolean b, double d, List<String> list, int[] numbers) {
        if (a) { }
        if (numbers[0] > 0) { }
        if (!list.remove("x")) { }
        if (a && list.remove("x")) { }
        if (d < 1) {
            // too small to matter
        } else {
            list.clear();
        }
        if (a) {
            list.clear();
        } else {
        }
        if (a) {
            list.clear();
        } else if (b) {
        }
        if (a) {
        } else if (b) {
            list.clear();
        }
        if (a) {
        } else if (b) {
            list.clear();
        } else {
            list.add("x");
        }
        if (a) if (b) list.clear(); else { } else list.add("x");
        if (a); {
            list.clear();
        }
    }

    void others(int i, List<String> list) {
        { }
        switch (i) { }
        try { } catch (RuntimeException e) { list.clear(); }
        try {
            list.clear();
        } catch (RuntimeException e) {
            list.add("x");
        } finally {
        }
        try {
            list.clear();
            list.add("y");
        } finally {
        }
        try {
            int n = list.size();
        } finally { }
        while (list.remove("x")) { }
        synchronized (list) { }
    }
}
