package annotated;

class ModifierOrder {
    private @Deprecated int count;

    public @Deprecated static void reset() { }
}
