import java.util.*;
import java.util.function.*;

public class LambdaCanBeMethodReference {
    private final List<String> seen = new ArrayList<>();

    static class Item {
        String name() { return ""; }
    }

    static int width(String text) { return text.length(); }

    void show(String text) { }

    void run(List<String> names, List<Item> items, Set<String> known, Map<String, Date> dates) {
        names.forEach(name -> show(name));
        names.forEach(name -> { seen.add(name); });
        names.removeIf(name -> known.contains(name));
        names.stream().map(name -> width(name)).map(width -> width.toString());
        items.stream().map(item -> item.name());
        dates.entrySet().stream().map(entry -> entry.getValue());
        BiFunction<String, String, Integer> order = (a, b) -> a.compareTo(b);
        names.removeIf(name -> /* why */ name.isEmpty());
        names.removeIf(name -> Objects.isNull(name));
    }
}
