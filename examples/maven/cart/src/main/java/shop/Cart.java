package shop;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The items that a customer has picked. */
public class Cart {
    private final List<String> items = new ArrayList<>();

    public void add(String item) {
        items.add(item);
    }

    public boolean hasNoItems() {
        return items.size() == 0;
    }

    public String first() {
        return items.get(0);
    }
}
