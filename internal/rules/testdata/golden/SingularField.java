import java.util.List;
import java.util.function.IntSupplier;

class SingularField {
    private List<String> words;
    private int branched;
    private int captured;
    private int twice;
    /** The last result. */
    private int documented;

    int count(String text, boolean all) {
        this.words = List.of(text.split(" "));
        if (all) {
            branched = 1;
        } else {
            branched = 2;
        }
        documented = 3;
        return words.size() + this.words.size() + branched + documented;
    }

    IntSupplier later() {
        captured = 1;
        captured++;
        return () -> captured;
    }

    int first() {
        twice = 1;
        return twice;
    }

    int second() {
        twice = 2;
        return twice;
    }
}
