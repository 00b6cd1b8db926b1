import java.util.List;

class OptimizableToArrayCall {
    List<int[]> rows;

    Object all(List<String> names, List<String> others) {
        Object same = this.rows.toArray(new int[this.rows.size()][]);
        Object padded = names.toArray(new String[names.size() + 1]);
        Object foreign = names.toArray(new String[others.size()]);
        return names.toArray(new String[names.size()]);
    }
}
