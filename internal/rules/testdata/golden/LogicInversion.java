class LogicInversion {
    boolean all(int i, long n, double x, Object o, boolean b) {
        b = !(i < n) && !(o == null);
        b = !(x > 0);
        b = !(x == x);
        b = b == !(i >= 2);
        b = b == !(i != 2);
        return!(i > Math.abs(x));
    }
}
