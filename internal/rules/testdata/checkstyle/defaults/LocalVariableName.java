package locals;

class LocalVariableName {
    private int area(int side_length) {
        final int SIDES = 2;
        int Area = side_length * SIDES;
        return Area;
    }
}
