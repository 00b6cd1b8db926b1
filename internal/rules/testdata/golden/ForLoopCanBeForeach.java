import java.util.Iterator;
import java.util.List;

class ForLoopCanBeForeach {
    String[] entries;
    int sum;

    void arrays(int[] ints, int grid[][], long[] others, String... words) {
        for (int i = 0; i < ints.length; i++) sum += ints[i] * ints[i];
        for (int i = 0; i < grid.length; ++i) {
            final int[] row = grid[i]; // one row
            System.out.println(row.length);
        }
        for (int i = 0; i < words.length; i += 1) {
            for (int j = 0; j < entries.length; j++) {
                System.out.println(words[i] + entries[j]);
            }
        }
        for (int i = 0; i < others.length; i++) {
            others[i]++;
        }
        for (int i = 0; i < others.length; i++) {
            others[0] = 1;
            sum += others[i];
        }
        for (int i = 0; i < ints.length; i++) {
            sum += ints[i];
            ints = new int[0];
        }
    }

    void lists(List<String> names, List<? extends Number> numbers, List raw) {
        for (int i = 0; i < names.size(); i++) {
            sum += names.get(i).length();
        }
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).isEmpty()) {
                names.add("more");
            }
        }
        for (int i = 0; i < numbers.size(); i++) {
            sum += numbers.get(i).intValue();
        }
        for (Iterator<String> it = names.iterator(); it.hasNext();) {
            String name = it.next();
            sum += name.length();
        }
        for (Iterator it = raw.iterator(); it.hasNext(); ) {
            String name = (String) it.next();
            sum += name.length();
        }
        for (Iterator<String> it = raw.iterator(); it.hasNext();) {
            String name = it.next();
            sum += name.length();
        }
        for (Iterator<String> it = names.iterator(); it.hasNext();) {
            if (sum++ > 3) {
                sum += it.next().length();
            }
        }
    }
}
