import java.util.*;

public class UnnecessaryBoxing {
    void take(Integer value) { }

    int run(List<Integer> all, Map<String, Integer> counts, Integer given, String text, int count) {
        Integer boxed = Integer.valueOf(count);
        int sum = given.intValue() + 1;
        counts.put("a", Integer.valueOf(count));
        all.add(Integer.valueOf(count));
        all.remove(Integer.valueOf(count));
        take(Integer.valueOf(count));
        int parsed = Integer.valueOf(text);
        long wide = given.longValue();
        return given.intValue();
    }
}
