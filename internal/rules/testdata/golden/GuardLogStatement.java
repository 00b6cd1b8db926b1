import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

public class GuardLogStatement {
    private static final Logger LOG = LoggerFactory.getLogger(GuardLogStatement.class);

    void run(String name, int count, List<String> all, RuntimeException failure) {
        LOG.info("Read " + count + " lines of '" + name + '\'');
        LOG.error("Cannot read " + name, failure);
        LOG.warn("Failed: " + failure);
        LOG.debug("Set {" + name + "}");
        LOG.debug("There are {}", all.size());
        LOG.info("There are {}", all.size());
        LOG.trace("Now " + count++);
    }
}
