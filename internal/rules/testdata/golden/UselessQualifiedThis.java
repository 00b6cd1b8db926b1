class UselessQualifiedThis {
    int count;
    final String name;
    final Runnable greet = () -> System.out.println(UselessQualifiedThis.this.name);

    UselessQualifiedThis() {
        name = "late";
    }

    void run() {
        UselessQualifiedThis.this.count++;
        Runnable lambda = () -> UselessQualifiedThis.this.run();
        Object inner = new Object() {
            Object outer = UselessQualifiedThis.this;
        };
    }
}
