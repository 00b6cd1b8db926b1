package linelength;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * A paragraph whose first line is a good deal longer than the limit that the project allows
 * and that goes on in a second line, which has no room for the words that are passed to it either,
 * and ends here. See {@link Map#getOrDefault(Object, Object) the method of a map} for more.
 * https://example.com/an/address/that/is/longer/than/any/line/and/that/cannot/be/broken/up
 * <pre>
 * an example keeps its lines, however long they are, because the reader sees them as they are
 * </pre>
 */
abstract class LineLength extends java.util.AbstractList<String> implements Cloneable, Runnable {
    /** A comment of one line gets lines of its own for its marks, once it has grown too long. */
    private final Map<String, List<String>> namesByLetter = new java.util.TreeMap<>();

    /**
     * Finds.
     * @param prefix what the names start with, in any letter case, and never a null reference
     * @return the names
     */
    List<String> find(String prefix, int offset, int limit, boolean sorted) throws IOException {
        // A line comment is passed on to the next line, as far as that goes on with its sentence
        // and no further.
        // System.out.println("code that is commented out stays as it is, on its one line");
        int end = Math.addExact(offset, limit); // The index after the last name that is returned.
        int start = Math.max(offset, 0); // NOPMD - a marker has to stay on the line that it is for
        if (prefix.isEmpty() || offset < 0 && limit < 0 || namesByLetter.isEmpty() && !sorted) {
            throw new IOException("The prefix is empty, or the range is negative, or there are no names to find");
        }
        String letter = sorted && end > start ? prefix.substring(0, 1).toLowerCase() : prefix;
        namesByLetter.computeIfPresent(prefix + letter + prefix + letter + prefix, (key, names) -> {
            return names;
        });
        String text = """
            A text block is data, and none of its lines is ever broken, however long they may be.
            """;
        namesByLetter.put(text,
            List.of(prefix.toUpperCase(), prefix.toLowerCase(), letter.toUpperCase(), letter));
        String joined = String.join(", ", prefix.toUpperCase(), prefix.toLowerCase(),
            letter, text);
        return namesByLetter.get(letter).stream().filter(name -> name.startsWith(prefix)).skip(offset).toList();
    }

    int total(int first, int second, int third) { return first + second + third + size(); }

    void lambda(java.util.List<StringBuilder> all) {
        all.forEach(
                text -> text.append(String.join("; ", "first part", "the second"))
        );
    }
}
