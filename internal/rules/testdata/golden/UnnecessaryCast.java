import java.util.*;

public class UnnecessaryCast {
    double run(List<String> names, int count, long total, double share, Object any) {
        String first = (String) names.get(0);
        int length = ((String) first).length();
        long wide = (long) count;
        long sum = total + (long) count;
        Object same = (Object) any;
        double both = (double) count / (double) length;
        return share * (double) count;
    }

    int typedByCast(String name, java.util.List<String> names) {
        var text = (CharSequence) name;
        text = new StringBuilder(text);
        @SuppressWarnings("unchecked")
        java.util.List<String> same = (java.util.List<String>) names;
        return text.length() + same.size();
    }
}
