class AvoidDuplicateLiterals {
    /** The first field. */
    static final String[] TYPES = {"content-type", "content-type"};
    static final String KEY = "known";

    void print(String TAKEN) {
        System.out.println(String.join("content-type", "content-type", TAKEN));
        System.out.println(String.join("%s: %d", "%s: %d", "%s: %d", "%s: %d"));
        System.out.println(String.join("known", "known", "known", "known"));
        System.out.println(String.join("taken", "taken", "taken", "taken"));
    }
}
