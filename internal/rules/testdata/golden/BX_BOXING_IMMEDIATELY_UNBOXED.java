import java.util.List;

public class BX_BOXING_IMMEDIATELY_UNBOXED {
    int same(int count) {
        return 2 * new Integer(count + 1).intValue();
    }

    int implicit(int count) {
        int copy = new Integer(count);
        return copy;
    }

    double rounded(long count) {
        return new Float(count).doubleValue();
    }

    int unknown(List<String> names) {
        return new Integer(names.get(0).charAt(0)).intValue();
    }
}
