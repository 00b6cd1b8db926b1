import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

public class ElementLoops {
    static String item = "field";
    static Object[] parts;
    static final List<String> QUEUE = new ArrayList<>();

    static String nested(String[] names, List<String> nameList, String[] items) {
        String all = "";
        for (int i = 0; i < names.length; i++) {
            for (int j = 0; j < nameList.size(); j++) {
                all += names[i] + nameList.get(j);
            }
        }
        for (int i = 0; i < items.length; i++) {
            all += items[i] + item;
        }
        return all;
    }

    static class Box<T> {
        static class Lid { }

        T[] contents;
        Lid[] lids = {};
    }

    static String foreign(Box<String> box) {
        String all = "";
        for (int i = 0; i < box.contents.length; i++) {
            all += box.contents[i].trim();
        }
        for (int i = 0; i < box.lids.length; i++) {
            all += box.lids[i];
        }
        return all;
    }

    static class Words extends Box<String> {
        int letters() {
            int sum = 0;
            for (int i = 0; i < contents.length; i++) {
                sum += contents[i].length();
            }
            return sum;
        }
    }

    static int alias(int[] values, int[] same) {
        int sum = 0;
        for (int i = 0; i < values.length; i++) {
            same[0] = 9;
            sum += values[i];
        }
        return sum;
    }

    static String replaced() {
        String all = "";
        for (int i = 0; i < parts.length; i++) {
            all += parts[i];
        }
        return all;
    }

    static void grow() {
        if (QUEUE.size() < 3) {
            QUEUE.add("more");
        }
    }

    static String growing() {
        String all = "";
        for (int i = 0; i < QUEUE.size(); i++) {
            all += QUEUE.get(i);
            grow();
        }
        return all;
    }

    static String raw(Map table, List<Integer> numbers) {
        String all = "";
        for (Iterator<String> it = table.keySet().iterator(); it.hasNext();) {
            String key = it.next();
            all += key;
        }
        for (Iterator it = numbers.iterator(); it.hasNext();) {
            String never = (String) it.next();
            all += never;
        }
        return all;
    }

    static List<Integer> overloaded(List<Integer> list, Integer[] boxes, int[] ints) {
        for (int i = 0; i < boxes.length; i++) {
            list.remove(boxes[i]);
        }
        for (int i = 0; i < ints.length; i++) {
            list.remove(ints[i]);
        }
        return list;
    }

    public static void main(String[] args) {
        System.out.println(nested(new String[] {"a", "b"}, Arrays.asList("x", "y"), new String[] {"i"}));
        System.out.println(raw(new HashMap<>(Map.of("k", 1)), List.of()));
        System.out.println(overloaded(new ArrayList<>(List.of(5, 0, 1, 7)), new Integer[] {1}, new int[] {0}));
        if (args.length > 0) {
            int[] both = {1, 2};
            parts = new Object[] {new Object() { @Override public String toString() { parts = new Object[0]; return "first"; } }, "second"};
            QUEUE.add("one");
            System.out.println(alias(both, both) + replaced() + growing());
        }
    }
}
