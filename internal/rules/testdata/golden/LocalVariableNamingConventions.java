class LocalVariableNamingConventions {
    int keySize;
    int _count;

    /** Scales by scale_factor. */
    int scale(int scale_factor, int Offset) {
        int MAX_VALUE = 9, _count = this._count;
        int key_size = keySize;
        int _path = 1, path_ = 2;
        int _int = 3;
        int inner_use = 4;
        Object o = new Thread() { int get() { return inner_use; } };
        for (int row_index = 0; row_index < 2; row_index++) {
            _count += row_index;
        }
        for (int row_index = 0; row_index < 2; row_index++) {
            _count -= row_index;
        }
        java.util.function.IntUnaryOperator twice = the_value -> the_value * 2;
        return MAX_VALUE + _count + key_size + _path + path_ + _int + scale_factor + Offset;
    }

    record Point(int x_pos) {
        Point(int x_pos) { this.x_pos = x_pos; }
    }
}
