public class RC_REF_COMPARISON {
    private static final Integer NONE = new Integer(-1);
    private static final Integer LIMIT = 1000;

    public boolean differ(Integer first, Integer second, int size) {
        return size == 0 || first != second;
    }

    public boolean isSet(Boolean flag) {
        return flag == Boolean.TRUE;
    }

    public boolean isLimit(Integer count) {
        return count == LIMIT;
    }

    public boolean isMarker(Integer count) {
        return count == NONE;
    }
}
