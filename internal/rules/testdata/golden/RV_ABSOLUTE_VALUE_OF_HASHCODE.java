import java.util.Random;

public class RV_ABSOLUTE_VALUE_OF_HASHCODE {
    int pick(Random random, int count) {
        return 1 + Math.abs(random.nextInt()) % (count - 1);
    }

    int plain(Object key) {
        return Math.abs(key.hashCode());
    }
}
