import java.util.ArrayList;
import java.util.List;

public class EI_EXPOSE_REP_Null {
    private List<String> checked;
    private List<String> walked;
    private List<String> maybe;
    private List<String> made;
    private int size;

    public EI_EXPOSE_REP_Null() {
        made = new ArrayList<>();
    }

    public void setChecked(List<String> checked) {
        if (checked == null) {
            throw new IllegalArgumentException();
        }
        this.checked = checked;
    }

    public void setWalked(List<String> walked) {
        this.walked = walked;
        size = walked.size();
    }

    public void setMaybe(List<String> maybe, boolean counts) {
        this.maybe = maybe;
        size = counts ? maybe.size() : 0;
    }

    public List<String> getMade() {
        return made;
    }

    public static class Builder {
        private List<String> names;

        public Builder names(List<String> names) {
            this.names = names;
            return this;
        }
    }
}
