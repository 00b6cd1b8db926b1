package shop;

import org.apache.commons.collections4.Bag;

public class Cart {
    public Bag<String> items;

    boolean isNew() {
        return items.size() == 0;
    }
}
