package reviewfix;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/** Answers reviewfix's questions about Java code, one at a time, until its input ends. protocol.go is the other side. */
public final class Main {
    private static final int ANALYZE = 1;
    private static final int LOOK_UP = 2;
    /** javac recurses once for each operand of a long chain. */
    private static final long STACK_BYTES = 256L << 20;

    private final Wire wire = new Wire(System.in, new FileOutputStream(FileDescriptor.out));
    private final Baselines baselines = new Baselines(wire);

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
            baselines.clear();
        }
        try {
            if (question == ANALYZE) {
                analyze(set, new Focus(wire));
            } else if (question == LOOK_UP) {
                String name = wire.readString();
                new Symbols(baselines.of(set, new Focus()), wire).writeClass(name);
            }
            wire.send(Wire.ANSWER);
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            // javac has faults of its own on code with errors. The next compilation starts afresh.
            baselines.clear();
            wire.discard();
            wire.write(e.toString());
            wire.send(Wire.FAULT);
        }
    }

    private void analyze(SourceSet set, Focus focus) throws IOException {
        if (focus.detailed) {
            describe(baselines.of(set, focus), focus);
            return;
        }
        try (Compilation compilation = new Compilation(wire, set, focus)) {
            describe(compilation.analyze(), focus);
        }
    }

    private void describe(Compilation compilation, Focus focus) throws IOException {
        Symbols symbols = new Symbols(compilation, wire);
        for (String path : focus.files.keySet()) {
            Source source = compilation.files.read(path);
            Facts facts = new Facts(compilation, symbols, source, wire);
            facts.write();
            new Errors(source, facts.doubts, wire).write();
            wire.write(Facts.END);
        }
    }
}
