package reviewfix;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * A file without its comments and the bodies of its methods. That is all that other files depend on, and a fraction to parse.
 * One that is to be analyzed keeps its constructors, and the methods in focus.
 * Braces whose kind is in any doubt are kept with their content.
 */
final class Outline {
    private final char[] source;
    /** Takes the start and the end of a method. Null if no body is needed. */
    private final BiPredicate<Integer, Integer> isInFocus;
    private final Set<String> classes = new HashSet<>();
    private int at;
    /** The token in hand. */
    private int start;

    private final StringBuilder text = new StringBuilder();
    /** The position in the source of each character of the text. */
    private final int[] origins;

    Outline(String code, BiPredicate<Integer, Integer> isInFocus) {
        this.isInFocus = isInFocus;
        source = code.toCharArray();
        origins = new int[source.length + 1];
        while (at < source.length) {
            members(false);
        }
        origins[text.length()] = source.length;
    }

    String text() {
        return text.toString();
    }

    int[] origins() {
        return Arrays.copyOf(origins, text.length() + 1);
    }

    /** Copies the members of a class, and the brace that closes it. */
    private void members(boolean isEnum) {
        for (boolean isOpen = !isEnum || copyConstants(); isOpen; ) {
            isOpen = member();
        }
    }

    private boolean copyConstants() {
        while (copyToken() && !is(";") && !is("}")) {
            copyIfBracket();
        }
        return is(";");
    }

    /** Copies one member, and reports whether another may follow. */
    private boolean member() {
        boolean isClass = false;
        boolean isEnum = false;
        boolean hasValue = false;
        boolean endsSignature = false;
        boolean isConstructor = false;
        String previous = "";
        for (int from = at; copyToken() && !is("}"); ) {
            if (is(";")) {
                return true;
            }
            if (is("{") && !hasValue) {
                if (isClass) {
                    members(isEnum);
                } else {
                    skipBlock(!endsSignature || isInFocus != null && (isConstructor || isInFocus.test(from, blockEnd())));
                }
                return true;
            }
            if (isInFocus != null) {
                isConstructor |= is("(") && classes.contains(previous);
                previous = new String(source, start, at - start);
                if (isClass) { // The other words of its head do no harm.
                    classes.add(previous);
                }
            }
            isEnum |= is("enum");
            isClass |= isEnum || is("class") || is("interface") || is("record") && followsName();
            hasValue |= is("=") || endsSignature && is("default") && !followsName();
            endsSignature |= is("(");
            copyIfBracket();
        }
        return false;
    }

    private boolean followsName() {
        int next = at;
        while (next < source.length && source[next] <= ' ') {
            next++;
        }
        return next < source.length && (Character.isJavaIdentifierStart(source[next]) || source[next] == '/');
    }

    private void copyIfBracket() {
        if (is("(") || is("{")) {
            skipBlock(true);
        }
    }

    /** Looks ahead for the end of the block that the token in hand opens. */
    private int blockEnd() {
        int from = at;
        for (int depth = 1; depth > 0 && readToken(false); ) {
            depth += nesting();
        }
        int end = at;
        at = from;
        return end;
    }

    private int nesting() {
        char first = source[start];
        return first == '(' || first == '{' ? 1 : first == ')' || first == '}' ? -1 : 0;
    }

    /** Goes to the bracket that closes the one in hand, and copies it. */
    private void skipBlock(boolean keeps) {
        for (int depth = 1; depth > 0 && (keeps ? copyToken() : readToken(false)); ) {
            depth += nesting();
            if (depth == 0 && !keeps) {
                copy(start, at);
            }
        }
        start = at; // The bracket has been dealt with.
    }

    private boolean is(String token) {
        if (at - start != token.length()) {
            return false;
        }
        for (int i = 0; i < token.length(); i++) {
            if (source[start + i] != token.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private boolean copyToken() {
        boolean found = readToken(true);
        copy(start, at);
        return found;
    }

    private void copy(int from, int to) {
        for (int i = from; i < to; i++) {
            origins[text.length()] = i;
            text.append(source[i]);
        }
    }

    /** Reads a word, a literal or one other character. */
    private boolean readToken(boolean keepsGap) {
        int gap = at;
        skipGap();
        if (keepsGap && at > gap) {
            origins[text.length()] = gap;
            text.append(' ');
        }
        start = at;
        if (at == source.length) {
            return false;
        }
        char first = source[at++];
        if (first == '"' && follows("\"\"")) {
            at += 2;
            skipPast("\"\"\"", true);
        } else if (first == '"' || first == '\'') {
            skipPast(first == '"' ? "\"" : "'", true);
        } else if (Character.isJavaIdentifierPart(first)) {
            while (at < source.length && Character.isJavaIdentifierPart(source[at])) {
                at++;
            }
        }
        return true;
    }

    private void skipGap() {
        while (at < source.length) {
            if (source[at] <= ' ') {
                at++;
            } else if (source[at] == '/' && follows("/*")) {
                at += 2;
                skipPast("*/", false);
            } else if (source[at] == '/' && follows("//")) {
                while (at < source.length && source[at] != '\n' && source[at] != '\r') {
                    at++;
                }
            } else {
                return;
            }
        }
    }

    private void skipPast(String end, boolean hasEscapes) {
        char first = end.charAt(0);
        while (at < source.length && (source[at] != first || !follows(end))) {
            at += hasEscapes && source[at] == '\\' ? 2 : 1;
        }
        at = Math.min(at + end.length(), source.length);
    }

    private boolean follows(String characters) {
        for (int i = 0; i < characters.length(); i++) {
            if (at + i == source.length || source[at + i] != characters.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
