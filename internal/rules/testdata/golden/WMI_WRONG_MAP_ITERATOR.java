import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

public class WMI_WRONG_MAP_ITERATOR {
    private final HashMap<String, List<String>> groups = new HashMap<>();

    public int valuesOnly(Map<String, ? extends Number> counts) {
        int sum = 0;
        for (String name : counts.keySet()) {
            sum += counts.get(name).intValue();
        }
        return sum;
    }

    public void field(String entry) {
        for (final String name : groups.keySet()) {
            // One line for each group.
            System.out.println(entry + name + this.groups.get(name) + groups.get("all"));
        }
    }

    public void changesTheMap(Map<String, Integer> counts) {
        for (String name : counts.keySet()) {
            System.out.println(counts.get(name));
            counts.put(name, 0);
        }
    }

    public void raw(Map counts) {
        for (Object name : counts.keySet()) {
            System.out.println(counts.get(name));
        }
    }

    public void iterator(Map<String, Integer> counts) {
        for (Iterator<String> names = counts.keySet().iterator(); names.hasNext();) {
            String name = names.next();
            System.out.println(counts.get(name));
        }
    }

    public void inferred(Map<String, Integer> counts) {
        for (var name : counts.keySet()) {
            System.out.println(name + counts.get(name));
        }
    }
}
