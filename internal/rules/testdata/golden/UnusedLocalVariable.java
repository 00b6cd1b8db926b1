import java.util.*;

class UnusedLocalVariable {
    void test(List<String> list, int[] numbers, Integer boxed, Object o, boolean b) throws Exception {
        int plain = 1; // to be used
        List<String> fresh = new ArrayList<>();
        boolean removed = list.remove("x");
        String cast = (String) list.iterator().next();
        int first = numbers[0];
        int unboxed = boxed;
        int both = list.remove(0).length() + list.remove(0).length();
        int kept = 1, spare = 2, last = kept;
        String written = null;
        if (b) written = "a";
        written = list.remove(last);
        int counter = 0;
        counter++;
        for (int i = 0, n = 3; i < 3; i++) { }
        for (String each : list) { }
        if (o instanceof String text) {
            try {
                int check = numbers[1];
            } catch (RuntimeException e) {
                list.clear();
            }
        }
    }
}
