package returns;

class SimplifyBooleanReturn {
    boolean isAdult(int age) {
        if (age >= 18) {
            return true;
        } else {
            return false;
        }
    }
}
