package shop;

/** What it costs to send a parcel, in cents. */
public class Shipping {
    private static final int FREE_FROM = 5000;

    public int cost(String country, int total) {
        if (country.equals("DE") && total >= FREE_FROM) {
            return 0;
        }
        return 490;
    }
}
