import java.util.Iterator;

class MissingOverride implements Iterator<String> {
    /** Always. */
    public boolean hasNext() {
        return true;
    }

    @SuppressWarnings("all-but-this")
    public String next() { return ""; }

    public boolean equals(MissingOverride other) { return true; }

    Runnable task = new Runnable() { public void run() { } };

    interface Shape<T> { T area(T unit, int scale); }

    static class Square implements Shape<String> {
        public
        String area(String unit, int scale) { return unit; }
    }

    enum Op {
        PLUS { int apply() { return 1; } };

        abstract int apply();
    }
}
