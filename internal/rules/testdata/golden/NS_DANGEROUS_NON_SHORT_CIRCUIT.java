import java.util.List;

public class NS_DANGEROUS_NON_SHORT_CIRCUIT {
    boolean inRange(int value, int low, int high) {
        return value >= low & value < high;
    }

    boolean isEmpty(String text, int[] sizes) {
        return text == null | text.isEmpty() | sizes[0] == 0;
    }

    boolean addsBoth(List<String> names) {
        return names.size() > 1 & names.add("b");
    }
}
