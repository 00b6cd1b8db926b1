public class DMI_INVOKING_TOSTRING_ON_ARRAY {
    void print(String[] names, int[][] grid, char[] password, StringBuilder log) {
        System.out.println(names);
        log.append(grid);
        log.append(password.toString());
        log.append(new int[] {1, 2}.toString());
    }

    String joined(String[] names) {
        return "names: " + names;
    }
}
