import java.util.*;

public class LooseCoupling_Members {
    HashMap<String, String> options = new HashMap<>();
    LinkedList<String> queue = new LinkedList<>();

    public int count(ArrayList<String> names) {
        return names.size() + options.size() + all().size() + queue.peek().length();
    }

    private ArrayList<String> all() {
        return new ArrayList<>();
    }

    HashSet<String> kept() {
        return new HashSet<>();
    }

    Object copy() {
        return kept().clone();
    }

    static class Heir extends LooseCoupling_Members {
        @Override
        HashSet<String> kept() {
            return new HashSet<>();
        }
    }
}
