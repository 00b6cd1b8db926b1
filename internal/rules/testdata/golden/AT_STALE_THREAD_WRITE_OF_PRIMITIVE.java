public class AT_STALE_THREAD_WRITE_OF_PRIMITIVE {
    private volatile Object owner;
    private boolean closed;
    private long deadline;
    private int count;

    public void close() {
        closed = true;
    }

    public void postpone(long deadline) {
        this.deadline = deadline;
    }

    public void reset() {
        count = 0;
    }

    public void add() {
        count++;
    }

    public String describe() {
        return owner + " " + closed + deadline + count;
    }
}
