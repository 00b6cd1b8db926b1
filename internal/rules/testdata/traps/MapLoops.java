import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

public class MapLoops {
    public static String nested(Map<String, Map<String, Integer>> table) {
        StringBuilder out = new StringBuilder();
        for (String row : table.keySet()) {
            Map<String, Integer> cells = table.get(row);
            for (String column : cells.keySet()) {
                out.append(row).append(column).append(cells.get(column));
            }
        }
        return out.toString();
    }

    public static String rewrites(Map<String, Integer> counts) {
        StringBuilder out = new StringBuilder();
        for (String name : counts.keySet()) {
            out.append(counts.get(name));
            name = "b";
            out.append(counts.get(name));
        }
        return out.toString();
    }

    public static List<Supplier<Integer>> later(Map<String, Integer> counts) {
        List<Supplier<Integer>> readers = new ArrayList<>();
        for (String name : counts.keySet()) {
            if (counts.get(name) > 0) {
                readers.add(() -> counts.get(name));
            }
        }
        return readers;
    }

    public static String twoMaps(Map<Integer, String> first, Map<Integer, String> second) {
        StringBuilder out = new StringBuilder();
        for (int key : first.keySet()) { out.append(first.get(key)).append(second.get(key)); }
        return out.toString();
    }

    public static class Cache<K> {
        final Map<K, String> values = new LinkedHashMap<>();

        public <K> String hidden(K other) {
            StringBuilder out = new StringBuilder();
            for (Object key : values.keySet()) {
                out.append(values.get(key)).append(other);
            }
            return out.toString();
        }
    }

    public static void main(String[] args) {
        Map<String, Integer> counts = new TreeMap<>(Map.of("a", 1, "b", 2));
        System.out.println(nested(Map.of("r", counts)) + rewrites(counts) + twoMaps(Map.of(1, "x"), Map.of(1, "y")));
        List<Supplier<Integer>> readers = later(counts);
        counts.clear();
        System.out.println(readers.get(0).get() + new Cache<String>().hidden(1));
    }
}
