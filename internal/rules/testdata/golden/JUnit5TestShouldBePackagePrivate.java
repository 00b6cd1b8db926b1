import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

public class JUnit5TestShouldBePackagePrivate {
    @Test public void onOneLine() { }

    @Test
    protected void guarded() { }

    @Nested
    public class Inner implements Runnable {
        @Test
        @Override
        public void run() { }
    }

    public abstract static class Contract {
        @Test
        public void holds() { }
    }
}
