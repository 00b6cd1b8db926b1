package shop;

class Till {
    boolean isIdle(Cart cart) {
        return cart.items.size() == 0;
    }
}
