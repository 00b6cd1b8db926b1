abstract class ModifierOrder {
    final static private int LIMIT = 3;
    static public @Deprecated String name;
    volatile /* shared */ private int count;

    abstract protected void run();

    synchronized public static void stop() { }
}
