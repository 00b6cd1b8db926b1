import java.util.*;

public class UseDiamondOperator {
    Map<String, List<Integer>> index = new HashMap<String, List<Integer>>();
    List<String> raw = new ArrayList();
    Comparator<String> order = new Comparator<String>() {
        @Override
        public int compare(String a, String b) { return 0; }
    };

    List<String> copy(List<String> names) {
        index.put("a", new ArrayList<Integer>());
        return new ArrayList<String>(names);
    }

    java.util.List raw() {
        java.util.Map table = new java.util.HashMap();
        java.util.Map<String, String> typed = new java.util.HashMap();
        return new java.util.ArrayList();
    }
}
