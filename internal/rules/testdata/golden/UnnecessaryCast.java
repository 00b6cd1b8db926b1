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
}
