public class PrimitiveWrapperInstantiation_SpotBugs {
    Object[] wrappers(int count, double amount, boolean flag) {
        Object number = new Double(amount);
        Object answer = new Boolean(flag);
        return new Object[] {number, answer,
            new Integer(count),
            new Long(count)};
    }
}
