public class ICAST_INTEGER_MULTIPLY_CAST_TO_LONG {
    long area(int width, int height) {
        return width * height;
    }

    long castTooLate(int width, int height) {
        return (long) (width * height);
    }

    long deadline(long now, int minutes) {
        return now + minutes * 60 * 1000;
    }

    long unknown(java.awt.Point size, int rows) {
        long cells = size.x * rows;
        return cells;
    }
}
