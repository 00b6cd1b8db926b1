import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

class SimplifiableTestAssertion {
    List<String> names;
    String name;
    double share;

    @Test
    void run() {
        assertTrue(name == null, "no name");
        assertFalse(null == name);
        assertTrue(!names.isEmpty());
        assertTrue(names.size() == 2);
        assertTrue(names.get(0) != name);
        assertEquals(true, names.isEmpty());
        assertEquals(null, name);
        Assertions.assertFalse(name.equals("a"));
        assertFalse(name.equals(null));
        assertFalse(name.equals(names));
        assertTrue(share == 0.5);
    }
}
