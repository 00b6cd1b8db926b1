package palantir;

import java.util.List;

class Cart {

    String first(List<String> items, String fallback) {
        return String.join(", ", items.get(0), items.get(1), fallback.trim());
    }

    String second(List<String> items, String aNameThatIsMuchLongerThanAnyoneWouldWantToReadOrToType) {
        return String.join(
                ", ", items.get(2), aNameThatIsMuchLongerThanAnyoneWouldWantToReadOrToType.strip(), items.get(3));
    }
}
