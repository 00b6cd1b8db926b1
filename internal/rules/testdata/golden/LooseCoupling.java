import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

class LooseCoupling {
    private static final HashMap<String, Integer> COUNTS = new HashMap<>();
    private ArrayList<String> names = new ArrayList<>();
    private ArrayList<String> trimmed = new ArrayList<>();
    ArrayList<String> shared;

    static class Saved implements Serializable {
        private ArrayList<String> items;
    }

    List<String> sorted(ArrayList<String> given, LooseCoupling other) {
        ArrayList<String> copy = new ArrayList<>(names);
        Collections.sort(copy);
        COUNTS.put("size", copy.size());
        other.trimmed.trimToSize();
        LinkedList<String> queue = new LinkedList<>(given);
        queue.remove();
        TreeMap<String, String> ordered = new TreeMap<>(Collections.reverseOrder());
        Map<String, String> same = new TreeMap<>(ordered);
        ArrayList<String> printed = new ArrayList<>();
        print(printed);
        ArrayList<String> inferred = new ArrayList<>();
        var alias = inferred;
        alias.ensureCapacity(9);
        Map<String, ArrayList<String>> groups = new HashMap<>();
        ArrayList<?>[] buckets = {};
        return copy;
    }

    void print(List<String> list) { }

    void print(java.util.RandomAccess list, int... more) { }

    int queues() {
        java.util.concurrent.ConcurrentHashMap<String, Integer> counts = new java.util.concurrent.ConcurrentHashMap<>();
        java.util.concurrent.ConcurrentHashMap<String, Integer> large = new java.util.concurrent.ConcurrentHashMap<>();
        java.util.concurrent.ConcurrentHashMap<String, Integer> keyed = new java.util.concurrent.ConcurrentHashMap<>();
        java.util.ArrayDeque<String> stack = new java.util.ArrayDeque<>();
        stack.push("a");
        counts.merge(stack.pop(), 1, Integer::sum);
        var keys = keyed.keySet();
        return counts.size() + (int) large.mappingCount() + keys.getMap().size();
    }
}
