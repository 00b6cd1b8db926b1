record Modern(String name) {
    boolean isNamed() {
        return !name.trim().isEmpty();
    }
}
