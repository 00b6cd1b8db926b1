class SimplifyBooleanReturns {
    boolean negated(double d) {
        if (d < 1) return false;
        else return true;
    }

    boolean guard(Object o, boolean a, boolean b) {
        // Only strings count.
        if (!(o instanceof String)) {
            return false; // not ours
        }
        return a || b;
    }

    boolean either(boolean a, boolean b) {
        if (a) {
            return b;
        } else {
            return true;
        }
    }

    boolean chained(int i) {
        if (i == 0) {
            throw new IllegalStateException();
        } else if (i > 3) {
            return true;
        } else {
            return false;
        }
    }

    boolean wide(String someRatherLongName, String anotherRatherLongName) {
        if (someRatherLongName.startsWith(anotherRatherLongName.trim())) {
            return true;
        }
        return anotherRatherLongName.endsWith(someRatherLongName.trim());
    }

    Boolean boxed(boolean a, Boolean other) {
        if (a) {
            return true;
        }
        return other;
    }

    boolean explained(String filter, String name) {
        if (filter == null) {
            return true;
        }
        // A prefix is enough.
        return name.startsWith(filter);
    }
}
