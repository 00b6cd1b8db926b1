public class EC_BAD_ARRAY_COMPARE {
    boolean nested(int[][] first, int[][] second) {
        return !first.equals(second);
    }

    int hash(String[] names) {
        return 31 * names.hashCode();
    }

    boolean differentTypes(String[] names, Object[] values) {
        return names.equals(values);
    }
}
