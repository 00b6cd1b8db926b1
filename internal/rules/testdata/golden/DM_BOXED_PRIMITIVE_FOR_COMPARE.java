import java.util.List;

public class DM_BOXED_PRIMITIVE_FOR_COMPARE {
    int order(int first, int second) {
        return Integer.valueOf(first).compareTo(second);
    }

    int unknown(List<String> first, int second) {
        return Integer.valueOf(first.get(0).length()).compareTo(Integer.valueOf(second));
    }
}
