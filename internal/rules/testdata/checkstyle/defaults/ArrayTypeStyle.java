package arrays;

class ArrayTypeStyle {
    int rows[][], columns[][];
    int size, cells[];
    byte[] blocks [];

    int first(String names[])[] {
        for (int row[] : rows) {
            return row;
        }
        return null;
    }
}
