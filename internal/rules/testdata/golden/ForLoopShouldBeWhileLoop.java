class ForLoopShouldBeWhileLoop {
    void test(int i) {
        outer:
        for ( ; i < 3 /* at most */; ) {
            for(;i++ < 2;) continue outer;
        }
        for (; i < 9; i++) { }
        for (;;) { }
    }
}
