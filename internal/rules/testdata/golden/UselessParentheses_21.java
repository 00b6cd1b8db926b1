class Patterns {
    record Point(int x, int y) { }

    int size(Object o, boolean wide) {
        return (switch (o) {
            case Point(int x, int y) when (x > y) -> (x);
            case String s when (wide ? s.isEmpty() : s.isBlank()) -> 0;
            default -> {
                yield (1);
            }
        });
    }
}
