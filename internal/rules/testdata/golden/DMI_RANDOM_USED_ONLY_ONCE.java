import java.security.SecureRandom;
import java.util.Random;

public class DMI_RANDOM_USED_ONLY_ONCE {
    double fresh() {
        return (new Random()).nextDouble();
    }

    int seeded(long seed) {
        return new Random(seed).nextInt();
    }

    int secure() {
        return new SecureRandom().nextInt();
    }
}
