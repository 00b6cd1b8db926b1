public class EnumComparison {
    boolean run(Thread.State state, Thread.State other, Object any) {
        return !state.equals(other) && Thread.State.NEW.equals(state) || state.equals(any);
    }
}
