import java.util.*;

public class UnnecessaryVarargsArrayCreation {
    void run(String a, Object any, String[] all) {
        String.format("%s %s", new Object[] {a, any});
        String.format("%s", new Object[] {all});
        String.format("%s", new Object[] {null});
        Arrays.asList(new String[] {
            "a",
            "b",
        });
    }
}
