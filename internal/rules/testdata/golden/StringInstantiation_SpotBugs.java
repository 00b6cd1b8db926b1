import java.util.List;

public class StringInstantiation_SpotBugs {
    String empty() {
        return new String();
    }

    String unknown(List<String> names) {
        return new String(names.get(0));
    }

    String oneIsBytes(List<String> names, java.nio.CharBuffer chars) {
        return new String(chars.array()).concat(new String(names.get(0)));
    }

    Object[] reportedOnTheFirstLine(java.nio.CharBuffer chars, String name) {
        return new Object[] {new String(chars.array()),
            new String(name)};
    }
}
