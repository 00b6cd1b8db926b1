package shop;

public class Till {
    public boolean isIdle(Cart cart, String note) {
	return note.endsWith("é😀") || cart.items().size() == 0;
    }

    public int comma(String text) {
        return text.indexOf(",");
    }

    public int hidden(String text) {
        return text.indexOf(";"); // NOPMD
    }
}
