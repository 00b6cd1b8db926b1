import java.util.function.Supplier;

class PrimitiveWrapperInstantiation {
    private final Integer lock = new Integer(0);

    Object[] box(int i, double d, String s, boolean b, Number n) {
        int sum = new Integer(i) + new Integer(s).intValue();
        Supplier<Boolean> yes = () -> new Boolean(true);
        synchronized (lock) {
            return new Object[] {
                new Long(i), new java.lang.Character('c'), new Float(d + 1), new Float(s), new Float(n.doubleValue()),
                new Boolean(b), new Boolean("TRUE"), new Boolean("yes"), Boolean.valueOf(false),
                new Integer(i) == new Integer(sum), new Double(d).toString(), new Integer(s).toString(),
            };
        }
    }
}
