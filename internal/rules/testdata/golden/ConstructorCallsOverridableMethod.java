public class ConstructorCallsOverridableMethod {
    private String name;
    private long size;
    private int depth;
    private String label;

    public ConstructorCallsOverridableMethod(String name, int depth) {
        this.setName(name.trim());
        size(depth);
        setDepth(depth);
        setLabel(name);
    }

    public void setName(String name) {
        this.name = name;
    }

    public ConstructorCallsOverridableMethod size(long wanted) {
        size = wanted;
        return this;
    }

    public void setDepth(int depth) {
        this.depth = Math.max(0, depth);
    }

    public void setLabel(String label) {
        this.label = label;
    }

    static class Loud extends ConstructorCallsOverridableMethod {
        Loud() {
            super("a", 1);
        }

        @Override
        public void setLabel(String label) {
            super.setLabel(label + "!");
        }
    }

    static class Table {
        Table() {
            clear();
            fill();
        }

        void clear() { }

        void fill() { }
    }
}
