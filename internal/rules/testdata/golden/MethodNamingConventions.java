import java.util.function.IntSupplier;

class MethodNamingConventions {
    private int count_all() { return 1; }

    private int case_1_2() { return 2; }

    private int to_text() { return 3; }

    private int to_Text() { return 4; }

    IntSupplier total() {
        return count_all() + case_1_2() + to_text() > to_Text() ? this::count_all : null;
    }
}
