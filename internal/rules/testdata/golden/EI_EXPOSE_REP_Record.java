import java.util.*;

public class EI_EXPOSE_REP_Record {
    public record Team(String name, List<String> members, Map<String, Integer> scores) {
    }

    public record Checked(List<String> members, StringBuilder service) {
        public Checked {
            Objects.requireNonNull(service);
        }
    }

    public record Filled(List<String> members) {
        void join(String name) {
            members.add(name);
        }
    }
}
