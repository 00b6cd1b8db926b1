class MethodArgumentCouldBeFinal {
    MethodArgumentCouldBeFinal(@Deprecated String name) {
        System.out.println(name);
    }

    int count(int from, int step, String... words) {
        from++;
        return from + step + words.length;
    }
}
