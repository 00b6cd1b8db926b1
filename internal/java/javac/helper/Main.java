package reviewfix;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;

/** Answers reviewfix's questions about Java code, one at a time, until its input ends. protocol.go is the other side. */
public final class Main {
    private static final int ANALYZE = 1;
    private static final int LOOK_UP = 2;
    /** javac recurses once for each operand of a long chain. */
    private static final long STACK_BYTES = 256L << 20;

    private final Wire wire = new Wire(System.in, new FileOutputStream(FileDescriptor.out));
    /** The compilation in which classes are looked up. It serves until another source set is asked about. */
    private Compilation lookups;

    public static void main(String[] args) {
        System.setOut(System.err);
        new Thread(null, new Main()::serve, "javac", STACK_BYTES).start();
    }

    private void serve() {
        try {
            for (int question = wire.question(); question >= 0; question = wire.question()) {
                answer(question);
            }
        } catch (IOException | RuntimeException | Error e) {
            e.printStackTrace();
            System.exit(1);
        }
    }

    private void answer(int question) throws IOException {
        SourceSet set = new SourceSet(wire);
        if (Libraries.closeIfMany()) {
            lookups = null;
        }
        try {
            if (question == ANALYZE) {
                analyze(set, new Focus(wire));
            } else if (question == LOOK_UP) {
                lookUp(set, wire.readString());
            }
            wire.send(Wire.ANSWER);
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            // javac has faults of its own on code with errors. The next compilation starts afresh.
            lookups = null;
            wire.discard();
            wire.write(e.toString());
            wire.send(Wire.FAULT);
        }
    }

    private void analyze(SourceSet set, Focus focus) throws IOException {
        try (Compilation compilation = new Compilation(wire, set, focus)) {
            List<Source> sources = compilation.analyze();
            Symbols symbols = new Symbols(compilation, wire);
            for (Source source : sources) {
                Facts facts = new Facts(compilation, symbols, source, wire);
                facts.write();
                new Errors(source, facts.doubts, wire).write();
                wire.write(Facts.END);
            }
        }
    }

    private void lookUp(SourceSet set, String name) throws IOException {
        if (lookups == null || lookups.set.id != set.id) {
            if (lookups != null) {
                lookups.close();
            }
            lookups = new Compilation(wire, set, new Focus());
            lookups.analyze();
        }
        new Symbols(lookups, wire).writeClass(name);
    }
}
