import java.util.ArrayList;
import java.util.List;

class PrematureDeclaration {
    List<String> words(String text) {
        List<String> words = new ArrayList<>();
        String last;
        if (text == null) {
            return List.of();
        }

        last = text.trim();
        words.add(last);
        return words;
    }

    int later(int[] values, int count) {
        int before = count;
        // Why it starts at one.
        int total = 1;
        count++;
        if (values == null) {
            return count;
        }
        return before + total;
    }
}
