import java.util.List;
import java.util.Map;

public class DM_BOXED_PRIMITIVE_FOR_PARSING {
    long parse(String text, Map<String, String> settings) {
        int created = new Integer(text).intValue();
        long implicit = Long.valueOf(text);
        return created + implicit;
    }

    int unknown(Map<String, String> settings) {
        return Math.abs(Integer.valueOf(settings.get("port")));
    }

    int oneIsAnElement(List<Integer> numbers, String text) {
        numbers.remove(Integer.valueOf(text)); return Integer.valueOf(text);
    }

    Object argument(String text) {
        return new StringBuilder(Integer.valueOf(text));
    }
}
