import lombok.NoArgsConstructor;

public class ClassWithOnlyPrivateConstructorsShouldBeFinal {
    private ClassWithOnlyPrivateConstructorsShouldBeFinal() { }

    private static class Plain {
        private Plain() { }
    }

    private static class Saved implements java.io.Serializable {
        private Saved() { }
    }

    private static class Tested {
        private Tested() { }
    }

    @NoArgsConstructor
    static class Opened {
        private Opened(int size) { }
    }

    boolean runs(Tested tested) {
        return tested instanceof Runnable;
    }
}
