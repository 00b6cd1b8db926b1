public class ICAST_IDIV_CAST_TO_DOUBLE {
    float share(int part, int whole) {
        return (float) (part * 100 / whole);
    }

    int pages(int rows, int perPage) {
        return (int) Math.ceil(rows / perPage);
    }

    double onlyTheSecond(int width, int height) {
        int half = width / 2; return half * 1.5 * (height / 3);
    }

    void unknown(java.awt.geom.Point2D point, int width) {
        point.setLocation(width / 3, 0);
    }
}
