interface FinalParameterInAbstractMethod {
    void move(final int x, int y, @Deprecated final String... names);

    default void stay(final int x) { }
}
