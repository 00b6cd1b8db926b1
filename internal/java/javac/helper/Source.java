package reviewfix;

import com.sun.source.util.SourcePositions;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import javax.tools.Diagnostic;

/** A file of the project in one compilation. javac counts characters, and reviewfix bytes. */
final class Source {
    final String path;
    String text;
    /** The byte at which each character starts. Null for a whole file in ASCII. */
    private int[] offsets;

    JCCompilationUnit unit;
    SourcePositions positions;
    boolean parses = true;
    final List<Diagnostic<?>> errors = new ArrayList<>();
    /** The bodies that were dropped. */
    final List<JCTree> dropped = new ArrayList<>();
    /** The members that stand for Lombok's, and the methods in which it lets any exception be thrown. */
    final Set<JCTree> generated = Collections.newSetFromMap(new IdentityHashMap<>());
    final List<JCTree> sneaky = new ArrayList<>();

    Source(String path, byte[] bytes, Charset declared) {
        this.path = path;
        text = new String(bytes, StandardCharsets.ISO_8859_1);
        if (!isAscii(bytes) && (declared == null || !decode(bytes, declared))) {
            decode(bytes, StandardCharsets.UTF_8);
        }
        if (text.startsWith("\uFEFF")) {
            text = " " + text.substring(1);
        }
    }

    /** Keeps only what other files depend on, and what a focus needs. */
    void reduceToOutline(Focus focus) {
        boolean isAnalyzed = focus.files.containsKey(path);
        if (isAnalyzed && text.contains("\\u")) {
            return; // An escape may end a comment or a string, or be an error there.
        }
        Outline outline = new Outline(text, isAnalyzed ? (start, end) -> focus.touches(this, start, end) : null);
        int[] origins = outline.origins();
        for (int i = 0; i < origins.length; i++) {
            origins[i] = byteAt(origins[i]);
        }
        text = outline.text();
        offsets = origins;
    }

    private static boolean isAscii(byte[] bytes) {
        for (byte unit : bytes) {
            if (unit < 0) {
                return false;
            }
        }
        return true;
    }

    /** Decodes one character at a time, to learn where each starts. It changes nothing if the bytes do not fit the encoding. */
    private boolean decode(byte[] bytes, Charset charset) {
        CharsetDecoder decoder = charset.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(bytes.length + 2);
        int[] starts = new int[bytes.length + 2];
        while (in.hasRemaining()) {
            int at = out.position();
            starts[at] = in.position();
            starts[at + 1] = in.position();
            CoderResult result = decoder.decode(in, out.limit(at + 1), true);
            if (out.position() == at) {
                result = decoder.decode(in, out.limit(at + 2), true);
            }
            if (result.isError() || out.position() == at) {
                return false;
            }
        }
        starts[out.position()] = bytes.length;
        text = out.flip().toString();
        offsets = starts;
        return true;
    }

    int byteAt(long position) {
        int index = (int) Math.max(0, Math.min(position, text.length()));
        return offsets == null ? index : offsets[index];
    }

    int start(JCTree tree) {
        return (int) positions.getStartPosition(unit, tree);
    }

    /** Negative for a tree that the compiler made up. */
    int end(JCTree tree) {
        return (int) positions.getEndPosition(unit, tree);
    }

    boolean anyHolds(List<JCTree> trees, long position) {
        for (JCTree tree : trees) {
            if (start(tree) <= position && position < end(tree)) {
                return true;
            }
        }
        return false;
    }

    /** The first place from a position on where a word stands by itself, or else that position. */
    int find(String word, int from) {
        for (int at = text.indexOf(word, from); at >= 0 && !word.isEmpty(); at = text.indexOf(word, at + 1)) {
            if (!isInWord(at - 1) && !isInWord(at + word.length())) {
                return at;
            }
        }
        return from;
    }

    private boolean isInWord(int position) {
        return position >= 0 && position < text.length() && Character.isJavaIdentifierPart(text.charAt(position));
    }
}
