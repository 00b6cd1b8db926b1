package shop;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

public class Cart implements Serializable {
    private final List<String> items = new ArrayList<>();
    private final int limit = 10;
    private int unused;

    public Cart() {
        String label = new String("cart");
        items.add(label);
    }

    public List<String> items() {
        return new ArrayList<>(items);
    }

    public boolean isFull() {
        return items.size() >= limit;
    }

    public Object line() {
        return new Line();
    }

    public String Describe() {
        int count = items.size();
        return "cart";
    }

    class Line {
        int quantity = 1;
    }
}
