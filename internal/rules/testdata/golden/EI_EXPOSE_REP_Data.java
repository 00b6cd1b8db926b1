import java.util.*;

public class EI_EXPOSE_REP_Data {
    private final List<String> names;
    private final Map<String, Integer> counts = new HashMap<>();
    private final List<String> sink;
    private final List<String> open = new ArrayList<>();
    private final StringBuilder service;
    private Date since;

    public EI_EXPOSE_REP_Data(List<String> names, List<String> sink, StringBuilder service) {
        this.names = names;
        this.sink = sink;
        this.service = service;
    }

    public List<String> getNames() {
        return names;
    }

    public Map<String, Integer> getCounts() {
        return counts;
    }

    public List<String> getOpen() {
        return open;
    }

    public Date getSince() {
        return since;
    }

    public void setSince(Date since) {
        this.since = since;
    }

    public static class Request {
        private final Map<Object, Object> attributes = new HashMap<>();
        private final List<String> parts;

        public Request(List<String> parts) {
            this.parts = frozen(parts);
        }

        static List<String> frozen(List<String> all) {
            return Collections.unmodifiableList(all);
        }

        public Map<Object, Object> attributes() {
            return attributes;
        }

        public List<String> parts() {
            return parts;
        }
    }

    public static class Checked {
        private final List<String> tags;
        private final Set<String> keys;

        public Checked(List<String> tags, Set<String> keys) {
            Objects.requireNonNull(tags);
            this.tags = tags;
            this.keys = Objects.requireNonNull(keys);
        }

        public int size() {
            return tags.size();
        }

        public Set<String> keys() {
            return keys;
        }
    }

    public void send(String name) {
        sink.add(name + service);
        getOpen().add(name);
    }
}
